import importlib
import json
import logging
import sys
import zipfile

import pandas as pd
import pytest

import dashboard
from dashboard.analysis.plan.bids.lots import lot_for
from dashboard.readers.tables.code_pages import CODE_PAGES
from dashboard.results.catalog import BUNDLED_CATALOG, write_catalog
from dashboard.results.text import name_key
from tests.cli.test_bids import HEADER, QUERY, RESULT, row
from tests.readers.testers.test_printed import sweep

NAMES = {
    "Größe città": ("cp1252", "mac-roman", "cp850", "cp437", "iso8859-15"),
    "Serwer Łódź": ("cp1250", "mac-latin2", "cp852", "iso8859-2"),
    "Šiaulių debesija": ("cp1257", "cp775"),
    "Işık bulut": ("cp1254", "cp857"),
    "Đông Á": ("cp1258",),
    "Облако": ("cp1251", "mac-cyrillic", "cp866", "koi8-r", "koi8-u"),
    "Νέφος": ("cp1253", "cp737", "iso8859-7"),
    "ענן": ("cp1255",),
    "سحابة": ("cp1256",),
    "เมฆ": ("cp874",),
    "表ソフト": ("cp932", "euc-jp"),
    "구름": ("cp949",),
    "云服务": ("gb18030",),
    "雲服務": ("big5hkscs", "cp950"),
}
CURVES = "system,model,concurrency,system_tps,interactivity,ttft_p95_ms\r\n{},Fable-70B,8,1100,150,180\r\n"
APPLICATIONS = "name,model,users,max_ttft,min_interactivity\r\n{},DeepSeek-V4.1-Flash,400,500,50\r\n"
PRICES = f"curve_id,name,price,per\r\n{RESULT},{{}},44,system-hour\r\n"
BID = f"{HEADER}\r\n{row('{}')}\r\n"


def saved(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    return path


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """By kind, a table with a place for a name, and the command that reads it as t.csv."""
    monkeypatch.chdir(tmp_path)
    write_catalog(dashboard.load().head(2).assign(organization="NAMED"), tmp_path / "catalog.csv")
    catalogue = (tmp_path / "catalog.csv").read_text("utf-8-sig").encode("ascii", "ignore").decode()
    saved(tmp_path / "applications.csv", APPLICATIONS.format("Chat"), "utf-8")
    return {
        "curves": (CURVES, ("points", "t.csv", "--no-published")),
        "applications": (APPLICATIONS, ("plan", "t.csv", "--catalog", BUNDLED_CATALOG)),
        "prices": (PRICES, ("plan", "applications.csv", "--prices", "t.csv")),
        "bids": (BID, ("bids", "t.csv", *QUERY)),
        "catalogue": (catalogue.replace("NAMED", "{}"), ("points", "--catalog", "t.csv")),
    }


@pytest.mark.parametrize("kind", ["curves", "applications", "prices", "bids", "catalogue"])
def test_every_table_in_every_code_page_gives_the_clean_result(run, tables, tmp_path, kind):
    text, command = tables[kind]
    assert {one for some in NAMES.values() for one in some} == set(CODE_PAGES)
    for name, encodings in NAMES.items():
        saved(tmp_path / "t.csv", text.replace("{}", name), "utf-8")
        clean = run(*command, "--format", "csv")
        assert name in clean.stdout
        for encoding in encodings:
            saved(tmp_path / "t.csv", text.replace("{}", name), encoding)
            told = run(*command, "--format", "csv", "--encoding", encoding)
            assert (told.stdout, told.stderr) == (clean.stdout, clean.stderr), encoding


@pytest.mark.parametrize("kind", ["curves", "applications", "prices", "bids", "catalogue"])
def test_a_guess_is_told_once_and_is_no_problem(run, tables, tmp_path, kind):
    text, command = tables[kind]
    saved(tmp_path / "t.csv", text.replace("{}", "Übersetzung für Büro"), "cp1252")
    guessed = run(*command, "--format", "json", "--strict")
    assert json.loads(guessed.stdout)["problems"] == []
    assert guessed.stderr == (
        't.csv: is not UTF-8, so it was read as cp1252 (Western, Windows), which gives "Übersetzung für Büro". '
        "If that is wrong, add --encoding t.csv=NAME\n"
    )


def test_each_file_may_have_its_own_and_unicode_needs_none(run, tmp_path):
    bidders = {"cp1250": "Łódź", "euc-jp": "雲", "koi8-r": "Облако", "utf-8": "Größe", "utf-16": "Νέφος"}
    files = [saved(tmp_path / f"{key}.csv", BID.format(name), key) for key, name in bidders.items()]
    flags = ("--encoding", "cp1250", "--encoding", "euc-jp.csv=EUC_JP", "--encoding", f"{files[2]}=koi8-r")
    found = json.loads(run("bids", *files, *QUERY, *flags, "--format", "json").stdout)
    assert {one["bidder"] for one in found["bids"]} == set(bidders.values())


def test_a_named_file_is_read_as_told_though_it_passes_for_utf_8(run, tmp_path):
    file = saved(tmp_path / "t.csv", CURVES.format("小时"), "gb18030")
    assert "小时" not in file.read_text("utf-8")
    assert "小时" in run("points", tmp_path, "--encoding", "t.csv=gb18030", "--format", "csv").stdout


def test_an_encoding_that_cannot_be_right_costs_only_its_file(run, tmp_path):
    files = [
        saved(tmp_path / f"{key}.csv", BID.format(name), key) for key, name in (("cp1252", "Café"), ("ascii", "A"))
    ]
    result = run("bids", *files, *QUERY, "--encoding", "utf-8", "--format", "json")
    assert [one["bidder"] for one in json.loads(result.stdout)["bids"]] == ["A"]
    assert result.stderr == f"{files[0]}: is not in the encoding utf-8: line 2 cannot be read in it\n"


@pytest.mark.parametrize("name", ["klingon", "zip", "t.csv=", "a\0"])
def test_what_is_no_encoding_is_refused_with_those_that_are(run, name):
    result = run("points", "--encoding", name)
    assert result.exit_code == 2 and "is no encoding, such as cp1252, mac-roman" in result.stderr


def test_nothing_is_said_of_other_text_in_a_folder(run, tmp_path):
    saved(tmp_path / "t.csv", CURVES.format("Box"), "utf-8")
    saved(tmp_path / "notes.csv", "Übersetzung für Büro\r\n", "cp1252")
    assert "UTF-8" not in run("points", tmp_path).stderr


@pytest.mark.parametrize(("sign", "currency"), [("£", "GBP"), ("¥", "JPY")])
def test_windows_1252_prices_are_not_taken_for_central_european_letters(run, tmp_path, sign, currency):
    file = saved(tmp_path / "p.csv", f"curve_id;price;per\r\n{RESULT};{sign}229;system-hour\r\n", "cp1252")
    result = run("capacity", "--model", "DeepSeek-V4.1-Flash", "--prices", file, "--format", "json")
    priced = [(one["price"], one["currency"]) for one in json.loads(result.stdout)["readings"] if one["price"]]
    assert priced == [(229, currency)]


def test_python_takes_an_encoding_and_logs_a_guess(tmp_path, caplog):
    curves, applications, prices = (
        saved(tmp_path / f"{number}.csv", text.format("Größe"), "mac-roman")
        for number, text in enumerate((CURVES, APPLICATIONS, PRICES.replace("44", "44 €")))
    )
    table = dashboard.load()
    assert list(dashboard.load(curves, encoding="mac-roman")["system"]) == ["Größe"]
    assert set(dashboard.plan(table, applications, prices, encoding="mac-roman")["name"]) == {"Größe"}
    shortlist = dashboard.capacity(table, model="DeepSeek-V4.1-Flash", prices=prices, encoding=["2.csv=mac-roman"])
    assert list(pd.unique(shortlist["currency"].dropna())) == ["EUR"] and not caplog.records
    with caplog.at_level(logging.WARNING):
        dashboard.load(curves)
    assert "0.csv: is not UTF-8" in caplog.text
    with pytest.raises(ValueError, match='encoding: "klingon" is no encoding'):
        dashboard.load(curves, encoding="klingon")


def test_a_hosted_catalogue_takes_its_encoding_from_the_environment(tables, tmp_path, monkeypatch):
    file = saved(tmp_path / "t.csv", tables["catalogue"][0].replace("{}", "Облако"), "koi8-r")
    monkeypatch.setenv("ENDPOINTS_CATALOG", str(file))
    monkeypatch.setenv("ENDPOINTS_ENCODING", "koi8-r")
    monkeypatch.delitem(sys.modules, "dashboard.wsgi", raising=False)
    client = importlib.import_module("dashboard.wsgi").server.test_client()
    assert {one["organization"] for one in client.get("/api/v1/points").json["points"]} == {"Облако"}


def test_a_catalogue_that_is_rewritten_on_a_guess_is_kept_as_it_was(run, tables, tmp_path):
    catalogue = saved(tmp_path / "t.csv", tables["catalogue"][0].replace("{}", "Größe"), "mac-roman")
    before, curves = catalogue.read_bytes(), saved(tmp_path / "c.csv", CURVES.format("Box"), "utf-8")
    assert "put t.as-saved.csv back" in run("import", curves, "--catalog", catalogue).stderr
    assert (tmp_path / "t.as-saved.csv").read_bytes() == before != catalogue.read_bytes()


def test_an_encoding_may_be_stated_for_an_archive(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "runs.zip", "w") as archive:
        archive.writestr("a.csv", CURVES.format("Ąžuolas").encode("cp1257"))
        archive.writestr("b.csv", CURVES.format("Größe").encode())
    printed = run("points", tmp_path / "runs.zip", "--encoding", "runs.zip=cp1257", "--format", "csv").stdout
    assert "Ąžuolas" in printed and "Größe" in printed


def test_the_euro_of_chinese_windows_is_read(run, tmp_path):
    (tmp_path / "p.csv").write_bytes(PRICES.format("云服务").encode("gbk").replace(b"44", b"44 \x80"))
    flags = ("--prices", tmp_path / "p.csv", "--encoding", "cp936", "--format", "json")
    readings = json.loads(run("capacity", "--model", "DeepSeek-V4.1-Flash", *flags).stdout)["readings"]
    assert [(one["price"], one["currency"]) for one in readings if one["price"]] == [(44, "EUR")]


def test_a_logs_headings_are_read_in_its_encoding(run, tmp_path):
    text = sweep(8, 32, above="# Выдумка\n") + sweep(8, 32, above="# Сказка\n", slowed=1.2)
    printed = run("points", saved(tmp_path / "a.log", text, "koi8-r"), "--encoding", "koi8-r", "--format", "csv").stdout
    assert printed.count("Выдумка") == printed.count("Сказка") == 2
    (tmp_path / "b.log").write_bytes(b"100%|\xe2\x96\x88\xe2\x96\n" + text.encode())
    cut_short = run("points", tmp_path / "b.log", "--format", "csv")
    assert "Выдумка" in cut_short.stdout and "UTF-8" not in cut_short.stderr


def test_a_lot_is_found_though_the_code_page_lacks_its_letters():
    lots = [{"id": key, "name": name, "model": "m"} for key, name in (("a", "Klientų"), ("b", "Klientai"))]
    assert [lot_for({"lot": f"Lot 2: Klient{end}"}, lots) for end in ("?", "???")] == ["a", ""]


def test_turkish_capitals_are_the_same_name():
    assert name_key("HAYALİ YAZILIM AŞ") == name_key("Hayali Yazılım AŞ")


def test_no_unit_is_suggested_in_place_of_one_that_is_not_understood(run, tmp_path):
    file = saved(tmp_path / "t.csv", CURVES.format("Box").replace("ttft_p95_ms", "TTFT P95 (sekundy)"), "utf-8")
    assert "--column 'ttft_p95_UNIT=TTFT P95 (sekundy)'" in run("points", file).stderr


@pytest.mark.parametrize(("encoding", "currency"), [("cp932", "JPY"), ("cp949", "KRW")])
@pytest.mark.parametrize("cells", [("price", "\\600"), ("Price (\\)", "600")])
def test_a_sign_that_is_saved_as_a_backslash_is_read(run, tmp_path, encoding, currency, cells):
    file = saved(tmp_path / "p.csv", f"curve_id,{cells[0]},per\r\n{RESULT},{cells[1]},system-hour", "ascii")
    command = ("capacity", "--model", "DeepSeek-V4.1-Flash", "--prices", file, "--format", "json")
    assert "add --encoding" in run(*command).stderr
    readings = json.loads(run(*command, "--encoding", encoding).stdout)["readings"]
    assert [(one["price"], one["currency"]) for one in readings if one["price"]] == [(600, currency)]
