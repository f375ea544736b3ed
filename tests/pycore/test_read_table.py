import csv
import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.language import set_language
from pycore.tables.reading import layout, source
from pycore.tables.reading.reader import read_table


def contents(table):
    return {name: [None if value != value else value for value in table[name].tolist()] for name in table.columns}


def read(text, /, **options):
    return contents(read_table(io.StringIO(text), **options))


CLEAN = "cidade,casos,taxa\nSão Paulo,1200,1.5\nMaceió,30,0.25\nBelém,7,-2\n"
BRAZILIAN = "cidade;casos;taxa\nSão Paulo;1.200;1,5\nMaceió;30;,25\nBelém;7;-2\n"
EXPECTED = {"cidade": ["São Paulo", "Maceió", "Belém"], "casos": [1200, 30, 7], "taxa": [1.5, 0.25, -2]}
SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces around cells": CLEAN.replace(",", " , "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator on data only": CLEAN.replace("\n", ",\n").replace("taxa,", "taxa"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "sep line": "sep=;\n" + BRAZILIAN,
    "separate accents": CLEAN.replace("ã", "a\u0303"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "thousands spaces": BRAZILIAN.replace("1.200", "1\xa0200"),
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": CLEAN.replace("-2", "(2)"),
    "title": "Casos por cidade\n" + CLEAN,
    "title with a comma": "Casos, por cidade\n" + CLEAN,
    "padded title": "Casos;;\n;;\n" + BRAZILIAN,
    "details": "Exportado por,Ana,\nData,2024-05-01,\n\n" + CLEAN,
    "comments": "# one, two, three\n# four\n" + CLEAN,
    "group names": "Local,Números,\n" + CLEAN,
    "units": CLEAN.replace("taxa\n", "taxa\n,(n),%\n"),
    "no units": CLEAN.replace("taxa\n", "taxa\n,-,-\n"),
    "repeated header": CLEAN.replace("Belém", "cidade,casos,taxa\nBelém"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "total": BRAZILIAN + "TOTAL;1.237;\n",
    "total first": CLEAN.replace("taxa\n", "taxa\nTotal,1237,\n"),
    "total and mean": CLEAN + "Total de casos,1237,\nMédia,412.3,\n",
    "mean and total": CLEAN + "Média,412.3,-0.083\nTotal,1237,\n",
    "source": BRAZILIAN + "Fonte: IBGE; 2022\nqualquer coisa\n",
    "padded note": BRAZILIAN + ";;\nDados sujeitos a revisão.;;\n",
    "note with commas": CLEAN + "Figures are rounded, provisional, incomplete, and may change\n",
}


@pytest.mark.parametrize("shape", SAME)
def test_same_table_however_it_is_saved(shape):
    assert read(SAME[shape]) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "ação.csv"
    path.write_bytes(BRAZILIAN.replace("\n", "\r\n").encode(encoding))
    table = read_table(path)
    assert contents(table) == EXPECTED
    assert (table["casos"].dtype, table["taxa"].dtype) == (np.int64, np.float64)


@pytest.mark.parametrize("word", ["€", "🙂", "Бово"])
def test_short_utf8_file(word):
    assert read_table(io.BytesIO(f"nome;n\n{word};18\nok;57\n".encode()))["nome"][0] == word


def test_health_ministry_shape_says_what_it_skipped():
    text = (
        'Casos por ano\nPeríodo:2001-2002\n"Ano";"Jan";"Total"\n"2001";5;9\n"2002";-;4\n"Total";5;13\n'
        " Fonte: Sinan Net\n Notas:\n \n Escolha “Ano”; depois, o mês, o dia.\n Dados finais.\n"
    )
    table = read_table(io.StringIO(text))
    assert contents(table) == {"Ano": [2001, 2002], "Jan": [5, 0], "Total": [9, 4]}
    for said in "lines 1 to 2", "lines 7 to 11", "totals (lines: 6)", "'-' as zero":
        assert said in " ".join(table.notes)
    assert read(text, missing="-")["Jan"] == [5, None]


def test_weather_station_shape_keeps_rows_without_readings():
    text = (
        "UF:;RS\nLATITUDE:;-30,25\nALTITUDE:;115\nData;Hora;CHUVA, TOTAL (mm);VENTO, MAX;\n"
        "2026/03/31;0000 UTC;;;\n2026/03/31;0100 UTC;,2;1,5;\n2026/04/01;0000 UTC;;;\n"
    )
    assert read(text) == {
        "Data": ["2026-03-31", "2026-03-31", "2026-04-01"],
        "Hora": ["0000 UTC", "0100 UTC", "0000 UTC"],
        "CHUVA, TOTAL (mm)": [None, 0.2, None],
        "VENTO, MAX": [None, 1.5, None],
    }


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("12,3%|50 %", [0.123, 0.5]),
        ("R$ 1.234,50|-R$ 2,00|R$ -", [1234.5, -2, 0]),
        ("$1,234.50|$3", [1234.5, 3]),
        ("70 kg|81,5 kg", [70, 81.5]),
        ("1|--|...|NA|#DIV/0!||2", [1, None, None, None, None, None, 2]),
        ("1.234.567|1.000", [1234567, 1000]),
        ("0.125|1.250", [0.125, 1.25]),
        ("1,5E-3|2E2", [0.0015, 200]),
        ("3000000000|1", [3000000000, 1]),
        ("01310|20040", ["01310", "20040"]),
        ("12345678901234567890|1", ["12345678901234567890", "1"]),
        ("3E1|2E2|101", ["3E1", "2E2", "101"]),
        ("3e1|2e2", ["3e1", "2e2"]),
        ("1e6|20|1E+3", [1e6, 20, 1000]),
        ("(11)||(21)", ["(11)", None, "(21)"]),
        ("(1,5)|(2)", [-1.5, -2]),
        ("1e999|1", ["1e999", "1"]),
        ("+|-|+", ["+", "-", "+"]),
        ("x||x", ["x", None, "x"]),
        ("NA|BR|US", ["NA", "BR", "US"]),
        ("male|NA|female", ["male", None, "female"]),
        ("TRUE|falso|True", [True, False, True]),
        ("31/01/2024|1/2/2024 10:30|", ["2024-01-31", "2024-02-01 10:30", None]),
        ("1/31/2024|1/2/2024", ["2024-01-31", "2024-01-02"]),
        ("3 de março de 2024|Feb 5, 2024|07-Dez-2023", ["2024-03-03", "2024-02-05", "2023-12-07"]),
        ("31/02/2024|01/03/2024", ["31/02/2024", "01/03/2024"]),
        ("01/02/24|03/04/24", ["01/02/24", "03/04/24"]),
        ('"a;\nb"|"say ""hi"""', ["a;\nb", 'say "hi"']),
    ],
)
def test_kinds_of_column(cells, values):
    assert read("key;value\n" + "".join(f"k;{cell}\n" for cell in cells.split("|")))["value"] == values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("altura\n1,75\n2\n1,6\n", {"altura": [1.75, 2, 1.6]}),
        ("Turma de 2024\naltura\n1,75\n1,6\nFonte: eu\n", {"altura": [1.75, 1.6]}),
        ("frase\nOi, tudo bem\nBom dia\nSim, claro\n", {"frase": ["Oi, tudo bem", "Bom dia", "Sim, claro"]}),
        ("peso, em kg\n70\n81\n", {"peso, em kg": [70, 81]}),
        ("face\n:)\nok;)\nhi\n", {"face": [":)", "ok;)", "hi"]}),
        ("Mês:;n\njan;1\nfev;2\n", {"Mês:": ["jan", "fev"], "n": [1, 2]}),
        ("Autor:;Ana\nUF:;RS\nano;n\n2020;1\n2021;2\n", {"ano": [2020, 2021], "n": [1, 2]}),
        ("n;text\n1;hi\n;Nota: muito bom\n", {"n": [1, None], "text": ["hi", "Nota: muito bom"]}),
        ("Nome:;Cor:\nAna;azul\n\nBia;rosa\n", {"Nome:": ["Ana", "Bia"], "Cor:": ["azul", "rosa"]}),
        ("nome;n\n\nAna;x\nBia;3\nRui;4\n", {"nome": ["Ana", "Bia", "Rui"], "n": [None, 3, 4]}),
        ("# alunos;turma\n3;A\n\n4;B\n", {"# alunos": [3, 4], "turma": ["A", "B"]}),
        ("renda;n\nAlta;1\nBaixa;9\nMédia;4\n", {"renda": ["Alta", "Baixa", "Média"], "n": [1, 9, 4]}),
        (
            "Tabela 1 - Área\nUF;Ano x Produto\nUF;2021;2022\nUF;Soja;Soja\nAC;-;12\nAM;-;X\nAP;-;3\nPA;-;4\n"
            "Fonte: IBGE\n\nLegenda\n-;Zero absoluto\nX;Valor inibido\n",
            {"UF": ["AC", "AM", "AP", "PA"], "2021 Soja": [0, 0, 0, 0], "2022 Soja": [12, None, 3, 4]},
        ),
        ("a,b\n1,75\n1,60\n", {"a": [1, 1], "b": [75, 60]}),
        ("id,tags\n1,a;b\n2,c;d\n", {"id": [1, 2], "tags": ["a;b", "c;d"]}),
        ("UF;2019;2020\nSP;5;6\n", {"UF": ["SP"], "2019": [5], "2020": [6]}),
        (",x\n0,5\n1,6\n", {"column_1": [0, 1], "x": [5, 6]}),
        ("x,x,,x_2\n1,2,3,4\n", {"x": [1], "x_2_": [2], "column_3": [3], "x_2": [4]}),
        (
            "UF;2019;;2020;\n;H;M;H;M\nSP;1;2;3;4\n",
            {"UF": ["SP"], "2019 H": [1], "2019 M": [2], "2020 H": [3], "2020 M": [4]},
        ),
        (
            "nome;nota\nAna;7\nRui\n\nMaria da Silva;\n",
            {"nome": ["Ana", "Rui", "Maria da Silva"], "nota": [7, None, None]},
        ),
        (
            "film,n\nUp,1\nHer,2\nJaws,3\nTotal Recall,9\n",
            {"film": ["Up", "Her", "Jaws", "Total Recall"], "n": [1, 2, 3, 9]},
        ),
        (
            '"dose"\t"n"\n"low"\t1.5\t4\n"high"\t2\tNA\n"mid"\t3\t9\n',
            {"column_1": ["low", "high", "mid"], "dose": [1.5, 2, 3], "n": [4, None, 9]},
        ),
        ('"cor";"n"\n"1";"azul";3\n"2";"rosa";8\n', {"column_1": [1, 2], "cor": ["azul", "rosa"], "n": [3, 8]}),
        (
            '"n" "cor"\n"1" 0.5 "azul claro"\n"2" 4 NA\n',
            {"column_1": [1, 2], "n": [0.5, 4], "cor": ["azul claro", None]},
        ),
        ('"a";"b"\n"x";1;\n"y";2;\n', {"a": ["x", "y"], "b": [1, 2]}),
        (
            '"Tabela 9"\n"Cidade","Ano"\n"Cidade","2022"\n"Natal","4"\n"Belém","6"\n"Fonte: IBGE"\n'
            + '"Uma nota longa."\n' * 20,
            {"Cidade": ["Natal", "Belém"], "2022": [4, 6]},
        ),
        ("nome completo\nAna Lima\nRui Reis\n", {"nome completo": ["Ana Lima", "Rui Reis"]}),
        ("peso final\n70 kg\n81 kg\n", {"peso final": [70, 81]}),
        ('"a";"b";\n"x";1;2\n', {"a": ["x"], "b": [1], "column_3": [2]}),
        ('"n";"pred"\n10;"no"\n25;"pred"\n', {"n": [10, 25], "pred": ["no", "pred"]}),
        ("renda\n1 200\n3 400\n", {"renda": [1200, 3400]}),
        (
            "nome;isenção;n\nAna;Total;1\nBia;Parcial;4\nRui;Parcial;2\n",
            {"nome": ["Ana", "Bia", "Rui"], "isenção": ["Total", "Parcial", "Parcial"], "n": [1, 4, 2]},
        ),
        ("text,label\nhi,ham\nNote: call me,spam\n", {"text": ["hi", "Note: call me"], "label": ["ham", "spam"]}),
    ],
)
def test_layouts(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "message", "options", "values"),
    [
        ("a;x\nk;5\nk;1.234\n", r"'1.234' \(line 3\).*decimal=','", {"decimal": ","}, [5, 1234]),
        ("a;x\nk;1,234\n", "decimal='.'", {"decimal": ","}, [1.234]),
        ("a;x\nk;1,5\nk;2.5\n", "'1,5'.*'2.5'", {"text": "X"}, ["1,5", "2.5"]),
        ("a;x\nk;1\nk;l2\nk;3\n", "line 3 has 'l2'", {"missing": ["l2"]}, [1, None, 3]),
        ("a;x\nk;50\nk;20%\n", "line 3 has '20%'", {"text": True}, ["50", "20%"]),
        ("a;x\nk;1,5\nk;-9999,0\n", "missing=-9999", {"missing": -9999}, [1.5, None]),
        ("a;x\nk;01/02/2024\n", "dayfirst=True", {"dayfirst": True}, ["2024-02-01"]),
        ("a;x\nk;1\nk;2\nTotal;9\n", "lines: 4.*totals='skip'", {"totals": "keep"}, [1, 2, 9]),
        ("a;x\nk;1\nSubtotal;1\nk;2\nTotal;3\n", "lines: 3, 5", {"totals": "skip"}, [1, 2]),
        ("a;x\nk;1\nk;2\nk;4\n;7\n", "lines: 5", {"totals": "skip"}, [1, 2, 4]),
        ('a\tx\nk\t"open\nk\tb\n', "line 2.*quotes=False", {"quotes": False}, ['"open', "b"]),
        ("a,x\nk,1\nk,2\nk,2,5\nk,3\n", "Line 4 has 3 cells", {"last_line": 3}, [1, 2]),
        ("a;x\nk;1\nk;two;more\nk;3\n", "Line 3 has 3 cells", {"last_line": 2}, [1]),
        ("altura, em m\n1,75\n1,6\n", "one number or two", {"decimal": ","}, [1.75, 1.6]),
        ("a;x\nk;7\nk;-\n", "line 3.*zero='-'.*missing='-'", {"zero": "-"}, [7, 0]),
        ("a;x\nk;3\nÓleo de soja para fritar;\n", "last_line=2.*last_line=3", {"last_line": 3}, [3, None]),
        ("a;x\nk;3\n*Caio;\n", "row of data or a note", {"last_line": 2}, [3]),
        ("a,x\nOi,ham\nFonte: banco,spam\n", "row of data or a note", {"last_line": 3}, ["ham", "spam"]),
        ("cor\n\nazul\nverde\nrosa\n", "header=1.*header=3", {"header": 1}, ["azul", "verde", "rosa"]),
        ("a;x;x\nAna;falta;falta\nk;3;4\nk;5;6\n", "line 2 has 'falta'", {"missing": "falta"}, [None, 4, 6]),
        ("a;x\nA;1\nB;2\nC;2\nMédia;1,7\nDesvio padrão;0,6\n", "lines: 5, 6", {"totals": "skip"}, [1, 2, 2]),
        ("id;a;x\n1;k;3\n;Total;3\n2;k;1\n", "lines: 3", {"totals": "skip"}, [3, 1]),
        ("dia visitas\n12 300\n13 450\n", "sep=' '", {"sep": " "}, [300, 450]),
        ("renda mensal\n12 300\n13 450\n", "sep=';'", {"sep": ";"}, [12300, 13450]),
        ("Notas\nnome  nota\nAna   7,5\nRui  10\n", "sep=' '", {"sep": " "}, [7.5, 10]),
        ("nome;isenção;x\nAna;Não;2\nBia;Parcial;3\nRui;Total;5\n", "lines: 4.*'keep'", {"totals": "keep"}, [2, 3, 5]),
        (
            "uf;zona;x\nAC;Total;9\nAC;Rural;4\nAC;Urbana;5\nAM;Total;3\nAM;Urbana;3\n",
            "lines: 2, 5",
            {"totals": "skip"},
            [4, 5, 3],
        ),
        (
            "uf;ano;sexo;taxa\nA;1;H;4\nA;1;M;6\nA;1;Total;5\nB;1;H;1\nB;1;M;3\nB;1;Total;2\n",
            "lines: 4, 7",
            {"totals": "skip"},
            [4, 6, 1, 3],
        ),
        ("uf;x\nBrasil;30\nAC;10\nAM;12\nAP;8\n", "lines: 2.*'Brasil'", {"totals": "skip"}, [10, 12, 8]),
        ("uf;x\nPR;11444\nRS;10883\nSC;7610\nSul;29938\n", "lines: 5", {"totals": "skip"}, [11444, 10883, 7610]),
        (
            "ano;uf;x\n2020;Brasil;9\n2020;AC;4\n2020;AM;5\n2021;Brasil;7\n2021;AC;1\n2021;AM;6\n",
            "lines: 2, 5",
            {"totals": "skip"},
            [4, 5, 1, 6],
        ),
        (
            "local;x\nBrasil;10\nNorte;3\nAC;1\nAM;2\nSul;7\nPR;3\nRS;4\n",
            "subtotals.*totals='keep'",
            {"totals": "keep"},
            [10, 3, 1, 2, 7, 3, 4],
        ),
        ("a;x\nA;1\nA;2\nTotal A;3\nB;4\nB;5\nTotal B;9\nSoma geral;12\n", "4, 7, 8", {"totals": "skip"}, [1, 2, 4, 5]),
        ("a;x\nA;1\nA;2\nMédia;1,5\nB;4\nB;6\nMédia;5\n", "lines: 4, 7", {"totals": "skip"}, [1, 2, 4, 6]),
        ("a;x\nA;1\nB;2\nC;6\nAltura média;3\n", "lines: 5", {"totals": "skip"}, [1, 2, 6]),
        ("a;x\nA;1\nB;2\nC;6\nTotal de ovos;9\nRiqueza;3\n", "lines: 5, 6", {"totals": "skip"}, [1, 2, 6]),
        (
            "g;a;x\nA;1;1\nA;2;3\nA;Avg;2\nA;SD;1,4\nB;1;4\nB;2;8\nB;Avg;6\nB;SD;2,8\n",
            "4, 5, 8, 9",
            {"totals": "skip"},
            [1, 3, 4, 8],
        ),
        ("a;x\nC;1\nC;3\nMédia;2\nN;4\nN;6\nMédia;5\n", "lines: 4, 7", {"totals": "skip"}, [1, 3, 4, 6]),
        ("a;x\nAC;1\nAM;3\nTotal N;4\nSE;4\nBA;6\nTotal NE;10\n", "lines: 4, 7;", {"totals": "skip"}, [1, 3, 4, 6]),
        ("a;x\nA;1\nA;2\n;3\nB;4\nB;5\n;9\n", "lines: 4, 7", {"totals": "skip"}, [1, 2, 4, 5]),
        ("y;sex;x\n1;M;5\n1;F;4\n1;Persons;9\n2;M;3\n2;F;4\n2;Persons;7\n", "4, 7", {"totals": "skip"}, [5, 4, 3, 4]),
        ("a;x\nA;1\nB;2\nC;6\nMédia;3\nDP;2,6\nCV (%);88\nn;3\n", "5, 6, 7, 8", {"totals": "skip"}, [1, 2, 6]),
        ("b;t;x\nI;C;1\n;;2\n;N;3\n;;4\nII;C;5\n;;6\n", r"fill_down=\['b', 't'", {"fill_down": []}, [1, 2, 3, 4, 5, 6]),
        ("x;n;y\nSul;1;4\n;2;5\nNorte;3;6\n;4;7\n", "fill_down=\\['x'", {"fill_down": []}, [4, 5, 6, 7]),
        ("cara\ncoroa\ncara\n", "header=False", {"header": False}, ["cara", "coroa", "cara"]),
        ("ham\tOi\nspam\tGanhe\nham\tAté\n", "header=False", {"header": False}, ["Oi", "Ganhe", "Até"]),
        ("sim;não\nnão;sim\nsim;não\n", "header=False", {"header": False}, ["não", "sim", "não"]),
        ("text,spam\nOi,ham\nGanhe,spam\n", "header=1", {"header": 1}, ["ham", "spam"]),
        ("k,1\nk,2\n", "header=False", {"header": False}, [1, 2]),
        ("Title\na,1\nk,2\n", "header=2", {"header": 2}, [2]),
    ],
)
def test_ambiguity_names_the_option_that_settles_it(text, message, options, values):
    with pytest.raises(ValueError, match=message):
        read(text)
    assert list(read(text, **options).values())[-1] == values


def test_a_label_on_the_first_row_of_its_group_is_filled_down_on_request():
    table = read("Local;n\nSul;1\n;2\n;3\nNorte;4\n;5\n", fill_down="local")
    assert table["Local"] == ["Sul", "Sul", "Sul", "Norte", "Norte"]


@pytest.mark.parametrize(
    ("written", "labels"),
    [
        ("FÊMEA Fêmea Femea Fêmea macho Macho Macho", "Fêmea Fêmea Fêmea Fêmea Macho Macho Macho"),
        ("F f F M m M", "F F F M M M"),
        ("AA Aa aa Aa", "AA Aa aa Aa"),
        ("A a a A", "A a a A"),
        *(
            (labels, labels)
            for labels in ["Vg/Vg Vg/vg vg/vg", "A/a a/a", "XAY XaY XAY", "Sese sese", "mPa MPa", "mg Mg", "w+ W+"]
        ),
        ("SP sp RJ SP Rj RJ", "SP SP RJ SP RJ RJ"),
        ("avó avô avó avô", "avó avô avó avô"),
        ("Baixa Alta Média Alta Baixa Média", "Baixa Alta Média Alta Baixa Média"),
    ],
)
def test_spellings_of_one_category_are_joined(written, labels):
    text = "n;x\n" + "".join(f"{row};{label}\n" for row, label in enumerate(written.split()))
    assert read(text)["x"] == labels.split()
    assert read(text, text="x")["x"] == written.split()


def test_times_sort_as_times():
    table = read("when;n\n3/14/2024 1:02 PM;1\n3/14/2024 9:02:11;2\n3/14/2024 12:30 a.m.;3\n3/14/2024 12:05 PM;4\n")
    assert table["when"] == [f"2024-03-14 {time}" for time in ("13:02", "09:02:11", "00:30", "12:05")]


def test_a_column_with_a_unit_on_some_cells_names_one_of_each():
    [note] = read_table(io.StringIO("n;x\n1;80%\n2;75%\n3;90\n4;65%\n")).notes
    assert "line 2 has '80%', and line 4 has '90'" in note


@pytest.mark.parametrize(
    "values", [[6, 3, 2, 1], [500, 300, 150, 50], [0.5, 0.25, 0.125, 0.125], [125, 125, 125, 125], [203, 46, 19, 52]]
)
def test_a_row_that_equals_the_rest_by_chance_is_data(values):
    text = "".join(f"{label};{value}\n" for label, value in zip("ABCD", values, strict=True))
    assert read(f"name;x\n{text}", decimal=".")["x"] == values


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"PK\x03\x04rest", "xlsx"),
        (b"<!DOCTYPE html><p>404", "web page"),
        (b"a,b\n1,5,2,5\n3,5,4,5\n", "Line 2 has 4 cells"),
        (b'"nome","nota"\n"Ana",7,5\n"Rui",8,5\n', "Line 2 has 3 cells"),
        (b"a," * 10_001, "10000 columns"),
    ],
    ids=range(7),
)
def test_refusals(content, message):
    with pytest.raises(ValueError, match=message):
        read_table(io.BytesIO(content))


def test_size_limits(tmp_path, monkeypatch):
    (tmp_path / "big.csv").write_text(CLEAN, encoding="utf-8")
    monkeypatch.setattr(layout, "MOST_CELLS", 8)
    with pytest.raises(ValueError, match="million cells"):
        read_table(tmp_path / "big.csv")
    monkeypatch.setattr(source, "MOST_BYTES", 20)
    with pytest.raises(ValueError, match="50 MB"):
        read_table(tmp_path / "big.csv")


def test_missing_file_suggests_a_name_in_portuguese(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Chuva.csv").touch()
    set_language("pt-BR")
    with pytest.raises(FileNotFoundError, match=r"quis dizer 'Chuva\.csv'"):
        read_table("chuva")


def test_late_rows_count_as_much_as_early_ones():
    rows = "".join(f"{row};1.000\n" for row in range(1500))
    assert read(f"n;x\n{rows}1500;2,5\nFonte: eu\n") == {"n": list(range(1501)), "x": [1000] * 1500 + [2.5]}
    with pytest.raises(ValueError, match="line 1502 has 'oops'"):
        read(f"n;x\n{rows}1500;oops\n{rows}")


def test_naming_one_missing_marker_does_not_make_the_sentinel_a_value():
    with pytest.raises(ValueError, match="-9999"):
        read("a;x\nk;-\nk;-9999\n", missing="-")
    assert read("a;x\nk;-9999\n", missing=[])["x"] == [-9999]


def test_very_long_cell():
    assert read("label,text\nspam," + "word " * 100_000)["text"] == [("word " * 100_000).strip()]


@given(
    rows=st.lists(
        st.tuples(st.text('ãb ,;"\n.', max_size=8).map("b{}b".format), st.integers(-(10**9), 10**9)), min_size=1
    ),
    sep=st.sampled_from(",;\t"),
    brazilian=st.booleans(),
)
def test_what_is_written_is_read_back(rows, sep, brazilian):
    file = io.StringIO()
    marks = str.maketrans(",.", ".,") if brazilian else {}
    cells = [(name, f"{cents / 100:,.2f}".translate(marks)) for name, cents in rows]
    csv.writer(file, delimiter=sep).writerows([("name", "price"), *cells])
    assert read(file.getvalue()) == {"name": [row[0] for row in rows], "price": [row[1] / 100 for row in rows]}
