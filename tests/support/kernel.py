"""Many examples in one Python, which is quicker than a Python for each."""


def forget_variables(kernel):
    assert kernel.run("globals().clear()\n__name__, __spec__ = '__main__', None") == []


def run_afresh(kernel, code, **options):
    forget_variables(kernel)
    return kernel.run(code, **options)
