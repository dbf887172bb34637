#!/usr/bin/python3
"""Uses the compiled part of each package that is named, or of all, and prints `ok NAME` or `failed NAME: WHY`.

It stands alone, since it is sent to a board.
"""

import importlib
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader
from typing import Any

USES: dict[str, Callable[[], None]] = {}


def use(function: Callable[[], None]) -> None:
    USES[function.__name__.replace("_", "-")] = function


def load(name: str) -> Any:
    return importlib.import_module(name)


def compiled(name: str) -> Any:
    module = load(name)
    assert isinstance(module.__spec__.loader, ExtensionFileLoader), f"{name} is not compiled"
    return module


@use
def pyyaml() -> None:
    yaml = load("yaml")
    assert issubclass(yaml.CSafeLoader, compiled("yaml._yaml").CParser)
    assert yaml.load("a: [1, 2.5, é]", yaml.CSafeLoader) == {"a": [1, 2.5, "é"]}
    assert yaml.dump({"a": [1]}, Dumper=yaml.CSafeDumper) == "a:\n- 1\n"


@use
def cryptography() -> None:
    compiled("cryptography.hazmat.bindings._rust")
    # The second test case of GCM's specification.
    cipher = load("cryptography.hazmat.primitives.ciphers.aead").AESGCM(bytes(16))
    assert cipher.encrypt(bytes(12), bytes(16), None).hex() == ("0388dace60b6a392f328c2b971b2fe78"
                                                                "ab6e47d42cec13bdf53a67b21257bddf")
    signatures = load("cryptography.hazmat.primitives.asymmetric.utils")
    assert signatures.encode_dss_signature(1, 256).hex() == "300702010102020100"


@use
def cffi() -> None:
    ffi = load("cffi").FFI(backend=compiled("_cffi_backend"))
    ffi.cdef("double ldexp(double, int); void qsort(void *, size_t, size_t, int (*)(int *, int *));")
    assert ffi.dlopen("libm.so.6").ldexp(1.5, 4) == 24
    numbers = ffi.new("int[]", [3, 1, 2])
    ffi.dlopen(None).qsort(numbers, 3, 4, ffi.callback("int(int *, int *)", lambda a, b: a[0] - b[0]))
    assert list(numbers) == [1, 2, 3]


@use
def markupsafe() -> None:
    escape = load("markupsafe").escape
    assert escape is compiled("markupsafe._speedups").escape
    assert escape("<é & 😀>") == "&lt;é &amp; 😀&gt;"


@use
def aiohttp() -> None:
    assert load("aiohttp.http_parser").HttpRequestParser is compiled("aiohttp._http_parser").HttpRequestParser
    loop = load("asyncio").new_event_loop()
    parser = load("aiohttp.http_parser").HttpRequestParser(load("aiohttp.base_protocol").BaseProtocol(loop), loop, 999)
    ((request, _),), _, _ = parser.feed_data(b"GET /a?b=1 HTTP/1.1\r\nHost: board\r\n\r\n")
    loop.close()
    assert (request.method, request.path, request.headers["host"]) == ("GET", "/a?b=1", "board")
    data = bytearray(b"abcde")
    compiled("aiohttp._websocket.mask")._websocket_mask_cython(b"    ", data)
    assert data == b"ABCDE"


@use
def pydantic_core() -> None:
    core = compiled("pydantic_core._pydantic_core")
    validator = core.SchemaValidator({"type": "list", "items_schema": {"type": "int", "gt": 0}})
    assert validator.validate_json('[1, "2", 1099511627776]') == [1, 2, 2**40]
    assert not validator.isinstance_python([0])
    assert core.to_json({"a": 1.5}) == b'{"a":1.5}'


@use
def wrapt() -> None:
    proxy = load("wrapt").ObjectProxy
    assert proxy is compiled("wrapt._wrappers").ObjectProxy
    assert proxy(20) + 22 == 42 and isinstance(proxy([]), list)


@use
def psutil() -> None:
    os, process = load("os"), load("psutil").Process()
    assert set(compiled("psutil._psutil_linux").proc_cpu_affinity_get(process.pid)) == os.sched_getaffinity(0)
    assert compiled("psutil._psutil_posix").getpriority(process.pid) == os.getpriority(os.PRIO_PROCESS, 0)


@use
def yarl() -> None:
    assert load("yarl._quoting")._Quoter is compiled("yarl._quoting_c")._Quoter
    assert str(load("yarl").URL("/é x").with_query(a="b&c")) == "/%C3%A9%20x?a=b%26c"


@use
def multidict() -> None:
    kind = load("multidict").CIMultiDict
    assert kind is compiled("multidict._multidict").CIMultiDict
    assert kind([("Key", 1), ("other", 2), ("KEY", 3)]).getall("key") == [1, 3]


@use
def sqlalchemy() -> None:
    sql = load("sqlalchemy")
    with sql.create_engine("sqlite://").connect() as connection:
        row = connection.execute(sql.text("select 6 * :n as answer"), {"n": 7}).one()
    assert isinstance(row, compiled("sqlalchemy.cyextension.resultproxy").BaseRow) and row.answer == 42


@use
def frozenlist() -> None:
    items = load("frozenlist").FrozenList([1])
    assert type(items) is compiled("frozenlist._frozenlist").FrozenList
    items.append(2)
    items.freeze()
    assert items.frozen and hash(items) == hash((1, 2))


@use
def greenlet() -> None:
    module = compiled("greenlet._greenlet")
    first = module.getcurrent()
    second = module.greenlet(lambda number: first.switch(number + 1) * 2)
    assert (second.switch(1), second.switch(10.5), second.dead) == (2, 21, True)


@use
def propcache() -> None:
    cached = load("propcache.api").cached_property
    assert cached is compiled("propcache._helpers_c").cached_property
    counter = iter(range(7, 9))
    thing = type("Thing", (), {"number": cached(lambda _: next(counter))})()
    assert (thing.number, thing.number) == (7, 7)


@use
def pillow() -> None:
    compiled("PIL._imaging")
    images = load("PIL.Image")
    for form, error in (("PNG", 0), ("JPEG", 3)):
        file = load("io").BytesIO()
        images.new("RGB", (16, 16), (200, 100, 50)).save(file, form)
        pixel = images.open(file).resize((4, 4)).getpixel((1, 1))
        assert max(abs(got - wanted) for got, wanted in zip(pixel, (200, 100, 50))) <= error


@use
def rpds_py() -> None:
    before = compiled("rpds.rpds").HashTrieMap({"a": 1})
    after = before.insert("b", 2).remove("a")
    assert (dict(before.items()), dict(after.items())) == ({"a": 1}, {"b": 2})


@use
def lxml() -> None:
    etree = compiled("lxml.etree")
    tree = etree.XML("<a><b>40</b><b>2</b></a>")
    assert tree.xpath("sum(b)") == 42
    sheet = etree.XML('<n xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">'
                      '<xsl:value-of select="count(//b)"/></n>')
    assert etree.XSLT(sheet)(tree).getroot().text == "2"


@use
def coverage() -> None:
    compiled("coverage.tracer")
    with load("tempfile").NamedTemporaryFile(suffix=".py") as file:
        measure = load("coverage").Coverage(data_file=None, config_file=False, include=[file.name])
        measure.start()
        tracer = sys.gettrace()
        exec(compile("a = 0\nif a:\n    a = 1\na = 2\n", file.name, "exec"), {})
        measure.stop()
        assert type(tracer).__name__ == "CTracer"
        assert sorted(measure.get_data().lines(file.name)) == [1, 2, 4]


@use
def msgpack() -> None:
    module = load("msgpack")
    assert module.Packer is compiled("msgpack._cmsgpack").Packer
    packed = module.packb([2**40, 1.5, "a"])
    assert packed.hex() == "93cf0000010000000000cb3ff8000000000000a161"
    assert module.unpackb(packed) == [2**40, 1.5, "a"]


@use
def pyzmq() -> None:
    zmq = load("zmq")
    assert issubclass(zmq.Socket, compiled("zmq.backend.cython._zmq").Socket)
    with zmq.Context() as context, context.socket(zmq.PAIR) as one, context.socket(zmq.PAIR) as other:
        one.bind("inproc://pair")
        other.connect("inproc://pair")
        one.send_multipart([b"a", b"bc"])
        assert other.poll(10000) and other.recv_multipart() == [b"a", b"bc"]


@use
def pynacl() -> None:
    compiled("nacl._sodium")
    # The first test vector of RFC 8032.
    seed = bytes.fromhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")
    key = load("nacl.signing").SigningKey(seed)
    assert bytes(key.verify_key).hex() == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    assert key.verify_key.verify(key.sign(b"text")) == b"text"


@use
def psycopg2() -> None:
    module = compiled("psycopg2._psycopg")
    assert module.parse_dsn("postgresql://pi@board/a%20b") == {"user": "pi", "host": "board", "dbname": "a b"}
    assert module.adapt("it's").getquoted() == b"'it''s'"


@use
def regex() -> None:
    compiled("regex._regex")
    module = load("regex")
    assert module.findall(r"\p{Greek}+", "one αβγ two") == ["αβγ"]
    assert module.fullmatch(r"(?:board){e<=1}", "bxard").fuzzy_counts == (1, 0, 0)


@use
def bcrypt() -> None:
    # A test vector of Openwall's crypt_blowfish.
    known = b"$2a$05$CCCCCCCCCCCCCCCCCCCCC.E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW"
    assert compiled("bcrypt._bcrypt").hashpw(b"U*U", known[:29]) == known


@use
def kiwisolver() -> None:
    module = compiled("kiwisolver._cext")
    x, y, solver = module.Variable(), module.Variable(), module.Solver()
    solver.addConstraint(x + y == 10)
    solver.addConstraint(x - y == 3)
    solver.updateVariables()
    assert (x.value(), y.value()) == (6.5, 3.5)


def works(name: str) -> bool:
    try:
        USES[name]()
    except Exception as error:
        line = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == __file__][-1]
        print(f"failed {name}: {error!r} in `{line}`", flush=True)
        return False
    print(f"ok {name}", flush=True)
    return True


if __name__ == "__main__":
    sys.exit(0 if all([works(name) for name in sys.argv[1:] or USES]) else 1)
