"""An office's own lists of prices and applications: what stands in their titles, headers, formats and sheets."""

import io
import zipfile

import openpyxl
import pytest

from dashboard.analysis.query.rates import Quote
from dashboard.exports.spreadsheet.plan_files import load_api_prices, load_applications, load_prices, purchase_of_tables
from tests.builders import curve, results_of

RESULTS = results_of(curve("a", (50, 100)), curve("b", (50, 100)))
HEADER = ["curve_id", "price", "per", "years"]


def prices(content):
    rates, problems = load_prices(content.encode() if isinstance(content, str) else content, "p", RESULTS)
    return rates, " ".join(problem.message for problem in problems)


def workbook(change):
    book = openpyxl.Workbook()
    for row in (HEADER, ["a", 420, "purchase", 4], ["b", 300, "purchase", 4]):
        book.active.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("layout", ["{}\n\n{}", "{1}\n\n{0}"])
@pytest.mark.parametrize(
    ("line", "currency"),
    [
        *(
            ("All prices in EUR", "EUR"),
            ("Quotes received so far (£)", "GBP"),
            ("Currency of all quotes is: in SEK", "SEK"),
        ),
        *(
            ("Bids that won in RFP 12", "USD"),
            ("For thousands of users", "USD"),
            ("In Canadian dollars", "CAD"),
            ("Our budget is $2 million a year", "USD"),
        ),
        *(("Price in thousands", None), ("Everything below is in thousands", None), ("Unit price in EUR", "EUR")),
        *((f"All prices in {words}", None) for words in ("EUR thousands", "k€", "USD '000", "cents")),
    ],
)
def test_a_line_beside_the_table_gives_its_currency_and_never_a_silent_scale(layout, line, currency):
    rates, problems = prices(layout.format(line, "curve_id,price,per\na,3.6,system-hour"))
    if currency:
        assert (rates.quotes, rates.currency) == ({"a": Quote(3.6)}, currency)
    else:
        assert not rates.quotes and line in problems


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("Unit price (EUR),Price unit\na,3.6,GPU-hour", Quote(3.6, "accelerator-hour")),
        ("Price per GPU-hour (EUR)\na,3.6", Quote(3.6, "accelerator-hour")),
        ("€/GPU/hr\na,3.6", Quote(3.6, "accelerator-hour")),
        ("Price per GPU per hour (EUR)\na,3.6", Quote(3.6, "accelerator-hour")),
        ("Price (€/system-hour),per\na,3.6,system hour", Quote(3.6)),
        ("Price (k€),per,years,Electricity (EUR/MWh)\na,420,purchase,4,220", Quote(420_000, "purchase", 4, 0.22)),
        (
            "Price (EUR thousands),per,years,Electricity (ct/kWh)\na,42,purchase,4,22",
            Quote(42_000, "purchase", 4, 0.22),
        ),
        ("Price (EUR excl. VAT),per\na,3.6,system-hour", Quote(3.6)),
        ("Purchase price (k€),years\na,420,4", Quote(420_000, "purchase", 4)),
        ("Price (EUR/hr),per\na,3.6,system-hour", Quote(3.6)),
        ("Price (EUR/hr),per,years\na,3600,purchase,4", None),
        ("Price per GPU-hour (EUR),per\na,3.6,system-hour", None),
        ("Price (k€),per,years\na,420k,purchase,4", None),
        ("Price (EUR)\na,3.6", None),
    ],
)
def test_a_header_may_hold_a_prices_unit_and_scale(text, quote):
    rates, problems = prices(f"curve_id,{text}")
    assert (rates.quotes.get("a"), bool(problems)) == (quote, not quote)
    assert not quote or rates.currency == "EUR"


@pytest.mark.parametrize(
    ("shape", "price"), [('0 "k€"', 420_000), ('#,##0,"k€"', 420), ('#,##0",- €"', 420), ('0.00 "kr"', None)]
)
def test_a_cells_format_may_hold_a_scale_or_a_currency_that_we_lack(shape, price):
    def formatted(book):
        book.active.delete_rows(3)
        book.active["B2"].number_format = shape

    rates, problems = prices(workbook(formatted))
    assert (rates.quotes["a"].price if rates.quotes else None, bool(problems)) == (price, not price)


def test_a_hidden_row_and_a_like_sheet_are_named():
    def untidy(book):
        book.copy_worksheet(book.active).title = "Final"
        book.active.row_dimensions[3].hidden = True

    assert prices(workbook(lambda _: None))[1] == ""
    rates, problems = prices(workbook(untidy))
    assert len(rates.quotes) == 2 and "row 3 is hidden" in problems and 'not "Final"' in problems


def test_an_application_may_be_headed_as_a_curve_is():
    text = "Application,Model,TTFT P99 (s),Tokens/s per user,Peak users (k)\nChat,fable,0.5,50,2.5"
    loaded = load_applications(text.encode(), "a")
    wanted = {"max_ttft": 500, "ttft_percentile": 99, "min_interactivity": 50, "users": 2500}
    assert {name: float(loaded.typed[0][name]) for name in wanted} == wanted and not loaded.problems


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("model,Input ($ per 1K tokens),Output ($ per 1K tokens)\nfable,0.0005,0.002", ["2"]),
        ("Prices in USD per million tokens\n\nmodel,input,output\nfable,0.5,2", ["2"]),
        ("model,input,output,Unit\nfable,0.0005,0.002,1K tokens\nother,1,3,per 1M tokens", ["2", "3"]),
        ("model,input,output,Unit\nfable,0.0005,0.002,request", []),
        ("Prices per 1K tokens\n\nmodel,input,output\nfable,0.0005,0.002", []),
        ("Prices in EUR\n\nmodel,input,output\nfable,0.5,2", []),
    ],
)
def test_an_apis_prices_are_per_million_tokens_in_the_purchases_currency(text, output):
    loaded = load_api_prices(text.encode(), "api", "USD")
    assert ([row["output"] for row in loaded.typed], bool(loaded.problems)) == (output, not output)


@pytest.mark.parametrize(
    ("stored", "shown", "price"), [(420, "420 k€", 420_000), (420_000, "420 k€", 420_000), (420, "€420.00", 420)]
)
def test_an_open_documents_cell_is_read_as_it_is_shown(stored, shown, price):
    def row(*cells):
        written = (
            f'<table:table-cell office:value-type="{"float" if value else "string"}"'
            + (f' office:value="{value}"' if value else "")
            + f"><text:p>{text}</text:p></table:table-cell>"
            for text, value in cells
        )
        return f"<table:table-row>{''.join(written)}</table:table-row>"

    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"' for one in ("office", "table", "text")
    )
    rows = row(*((one, 0) for one in HEADER)) + row(("a", 0), (shown, stored), ("purchase", 0), ("4", 4))
    sheet = f'<table:table table:name="S">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    rates, problems = prices(saved.getvalue())
    assert (rates.quotes["a"].price, rates.currency, problems) == (price, "EUR", "")


def test_the_words_of_a_format_are_its_cells_unit():
    book = openpyxl.Workbook()
    book.active.append(["model", "max_ttft", "tokens_per_day", "users"])
    book.active.append(["fable", 0.5, 40, 2500])
    for cell, shape in (("B2", '0.0 "s"'), ("C2", '#,##0 "M"'), ("D2", '0.0,"k"')):
        book.active[cell].number_format = shape
    book.save(saved := io.BytesIO())
    (typed,) = load_applications(saved.getvalue(), "a").typed
    assert (typed["max_ttft"], typed["tokens_per_day"], typed["users"]) == ("500", "40,000,000", "2500")


@pytest.mark.parametrize(
    ("above", "column", "count", "said"),
    [
        ("Volumes in thousands", "Owner", 0, "may give the unit"),
        ("Times in seconds", "Owner", 0, "may give the unit"),
        ("All latencies at P99", "Owner", 1, "add a column ttft_percentile"),
        ("Demand", "Peak concurrent users", 1, 'not "Peak concurrent users"'),
    ],
)
def test_what_may_change_an_applications_figures_is_never_passed_over(above, column, count, said):
    loaded = load_applications(f"{above}\n\nmodel,max_ttft,users,{column}\nfable,2,20,5".encode(), "a")
    assert len(loaded.applications) == count and any(said in one.message for one in loaded.problems)


def test_a_refused_sheet_is_told_though_another_of_the_workbook_is_read():
    def with_applications(book):
        book.active.insert_rows(1)
        book.active["A1"] = "Prices in thousands"
        for row in (["model", "users"], ["fable", 20]):
            (book["Demand"] if "Demand" in book else book.create_sheet("Demand")).append(row)

    purchase, problems = purchase_of_tables(workbook(with_applications), "w", RESULTS)
    assert (len(purchase.applications), len(purchase.quotes)) == (1, 0) and "may scale" in str(problems)


@pytest.mark.parametrize("name", ["Thousand Oaks Ltd", "Alder (EUR)"])
def test_a_row_whose_price_has_a_sign_is_no_title_of_its_table(name):
    rates, problems = prices(f"curve_id,price,per,name\na,$3.60,system-hour,{name}\n")
    assert (rates.quotes, rates.currency, problems) == ({"a": Quote(3.6, name=name)}, "USD", "")


@pytest.mark.parametrize(
    ("cells", "currency"),
    [
        (["All prices are quoted in EUR."], "EUR"),
        (["Currency:", "GBP"], "GBP"),
        (["Amounts in Swiss francs"], "CHF"),
        (["Our turnover in EUR is 2 million"], "USD"),
        (["model", "Input prices (EUR)", "Output prices (EUR)"], "USD"),
        (["All prices in roubles"], "RUB"),
        (["Share capital EUR 10,000"], "USD"),
        (["We try to answer the bids that won"], "USD"),
        (["All amounts in thousands of EUR"], None),
        (["Ceny netto w PLN"], "PLN"),
        (["Prezzi 2027 in EUR, IVA esclusa"], "EUR"),
        (["All prices in EUR, not including VAT"], "EUR"),
        (["All prices in US dollars. Canadian customers should request a CAD quote."], "USD"),
        (["Contact: Ron Sterling and Yuan Li, Euro House"], "USD"),
        (["All prices in Û"], None),
    ],
)
def test_a_cover_sheet_speaks_for_the_prices(cells, currency):
    rates, problems = prices(workbook(lambda book: book.create_sheet("Cover", 0).append(cells)))
    if currency:
        assert (len(rates.quotes), rates.currency, problems) == (2, currency, "")
    else:
        assert not rates.quotes and cells[0] in problems


def test_a_sheets_own_currency_comes_before_the_covers():
    def covered(book):
        book.active.title = "GBP"
        book.create_sheet("Cover", 0).append(["All prices in EUR"])

    assert prices(workbook(covered))[0].currency == "GBP"


@pytest.mark.parametrize(("other", "read"), [("GBP", False), ("USD", True)])
def test_two_currencies_beside_a_table_are_never_passed_over(other, read):
    rates, problems = prices(f"Prices in EUR\nList prices in {other}\n\ncurve_id,price,per\na,3.6,system-hour")
    assert bool(rates.quotes) == read and f"name EUR and {other}" in problems


def test_a_source_below_applications_is_no_application():
    loaded = load_applications(b"name,model,users,max_ttft,speed\nChat,fable,10,500,20\nSource: our survey,,,,", "a")
    assert (len(loaded.every_row), loaded.problems) == (1, [])


def test_a_scale_in_another_language_is_refused_though_the_currency_is_plain():
    rates, problems = prices("Alle Preise in Tsd. EUR\n\ncurve_id,price,per,currency\na,3.6,system-hour,EUR")
    assert not rates.quotes and "may scale its prices" in problems


def test_a_garbled_sign_in_the_header_gives_no_dollars():
    assert not prices("curve_id,Price (‰~),per\na,700,system-hour")[0].quotes


@pytest.mark.parametrize(("shape", "currency"), [("[$¥-804]0", "CNY"), ("[$¥-411]0", "JPY"), ("[$$-1009]0", "CAD")])
def test_a_formats_locale_settles_a_sign_that_currencies_share(shape, currency):
    def formatted(book):
        book.active["B2"].number_format = book.active["B3"].number_format = shape

    assert prices(workbook(formatted))[0].currency == currency


@pytest.mark.parametrize(
    ("note", "is_told"),
    [
        ("Weights in pounds", False),
        ("Trusted by thousands of customers", False),
        ("Electricity is extra and billed in cents per kWh", False),
        ("Prices are not in Canadian dollars", False),
        ("Drawings in CAD format", True),
        ("Prices in EUR are available on request.", True),
        ("Shipping is quoted in EUR", True),
        ("Kaina be PVM EUR", True),
    ],
)
def test_a_note_that_states_nothing_of_the_prices_leaves_them_in_dollars(note, is_told):
    for sign in ("", "$"):
        rates, problems = prices(f"curve_id,price,per\na,{sign}3.6,system-hour\n\n{note}")
        assert (rates.quotes, rates.currency) == ({"a": Quote(3.6)}, "USD")
        assert ("taken as USD, despite" in problems) == bool(problems) == (is_told and not sign)


def test_the_line_that_a_prices_sign_goes_against_is_named():
    rates, problems = prices("UK customers: prices in GBP\n\ncurve_id,price,per\na,$3.6,system-hour")
    assert not rates.quotes and problems.startswith("“UK customers: prices in GBP” is taken for its currency")
