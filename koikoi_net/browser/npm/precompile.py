"""Rewrites Pyodide's standard library with bytecode for the modules that every start loads.

Compiling them is otherwise two thirds of each start, on the phone. The same Pyodide always gives
the same bytes. This runs under Pyodide, since bytecode belongs to one version of Python.
"""

import importlib
import importlib.util
import marshal
import re
import sys
import zipfile

# What our code and its libraries load, besides what Pyodide does.
OURS = """concurrent.futures.thread datetime difflib gettext hashlib hmac ipaddress secrets
statistics tomllib urllib.parse xml.sax.saxutils"""
# Left out, to pay for bytecode that is larger than its source.
UNUSED = """_pydatetime _pydecimal _pyio _pyrepl argparse bdb cProfile cmd compileall configparser
ctypes dbm doctest ftplib http/cookiejar http/cookies http/server imaplib logging/config
logging/handlers mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib
profile pstats pyclbr pydoc pydoc_data smtplib socketserver sqlite3 tabnanny timeit trace unittest
venv wave wsgiref xml/dom xml/etree xmlrpc zipapp"""
CODE_PAGES = re.compile(r"encodings/(cp(?!437)|iso8859|koi8|mac_)")
# PEP 552: this is never compared with a source.
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main() -> None:
    for name in OURS.split():
        importlib.import_module(name)
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    unused = tuple(name + end for name in UNUSED.split() for end in "/.")
    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as old, zipfile.ZipFile("/precompiled.zip", "w") as new:
        for name in sorted(old.namelist()):
            if name.startswith(unused) or CODE_PAGES.match(name):
                continue
            content, path = old.read(name), f"{library}/{name}"
            if path in loaded:
                # Pyodide reads its own docstrings.
                optimize = 0 if "pyodide" in name else 2
                code = compile(content, path, "exec", dont_inherit=True, optimize=optimize)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)


main()
