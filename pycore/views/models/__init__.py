"""The equations, tables and charts of models. They are shipped with pycore.models, apart from the other views."""
