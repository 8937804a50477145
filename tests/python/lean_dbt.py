"""Spares a forked dbt the work that changes nothing in what it builds."""

import hashlib
import json
import marshal
import threading
from functools import cache, partial
from itertools import repeat
from types import MethodType

import duckdb
import jinja2
import parsedatetime
from dbt.adapters.duckdb import DuckDBAdapter
from dbt.clients.jinja import MacroGenerator
from dbt.context.macros import MacroNamespace, MacroNamespaceBuilder
from dbt.context.manifest import ManifestContext
from dbt.contracts.graph.nodes import ParsedNode
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.events.base_types import DebugLevel, EventLevel
from dbt_common.events.event_manager import EventManager


def share_compiled_templates(folder):
    """A template's bytecode depends only on its text and the kind of environment. Each is still rendered."""
    compile_afresh = jinja2.Environment.compile

    known = {}

    def compile_once(environment, source):
        key = (type(environment).__name__, environment.undefined.__qualname__, source)
        if key not in known:
            if not (path := place(folder, key)).exists():
                keep(path, marshal.dumps(compile_afresh(environment, source)))
            known[key] = marshal.loads(path.read_bytes())
        return known[key]

    jinja2.Environment.compile = compile_once


def skip_repeated_work():
    """dbt wraps every macro anew several times a model, and sets up a date parser for each statement."""
    to_dict, make_match = ManifestContext.to_dict, DuckDBAdapter._make_match

    unbound = {}

    def call(macro, bound, *arguments, **options):
        return MacroGenerator(macro, *bound)(*arguments, **options)

    def add_macros(builder, macros, context):
        """Called with each package's macros."""
        package = next(iter(macros)).package_name
        if package not in unbound:
            unbound[package] = {macro.name: partial(call, macro) for macro in macros}
        bound = repeat((context, builder.node, builder.thread_ctx))
        made = dict(zip(unbound[package], map(MethodType, unbound[package].values(), bound), strict=True))
        is_internal = package in builder.internal_package_names
        (builder.internal_packages if is_internal else builder.packages)[package] = made
        if package in (builder.search_package, builder.root_package) and not is_internal:
            (builder.locals if package == builder.search_package else builder.globals).update(made)

    def with_macros(context):
        if not isinstance(context.namespace, MacroNamespace):
            return to_dict(context)
        names = super(ManifestContext, context).to_dict()
        for macros in reversed(list(context.namespace._search_order())):
            names.update(macros)
        return names

    def match_by_name(adapter, relations, database, schema, identifier):
        alike = [each for each in relations if each.path.identifier.lower() == identifier.lower()]
        return make_match(adapter, alike, database, schema, identifier)

    MacroNamespaceBuilder.add_macros, ManifestContext.to_dict = add_macros, with_macros
    DuckDBAdapter._make_match = match_by_name
    parsedatetime.Constants = cache(parsedatetime.Constants)
    BehaviorFlagRendered._default_source = lambda flag: "dbt"


def drop_debug_events():
    """dbt would build thousands of them, for a log that is turned off."""
    fire = EventManager.fire_event

    def fire_unless_debug(manager, event, level=None, **options):
        if (level or event.level_tag()) != EventLevel.DEBUG:
            fire(manager, event, level, **options)

    EventManager.fire_event = fire_unless_debug
    DebugLevel.__init__ = lambda event, *arguments, **fields: None


def do_not_wait_for_the_disk():
    """Only a power cut could tell. Nor does DuckDB start threads, as each core has a worker."""
    connect = duckdb.connect

    def connect_unsynced(*arguments, config=None, **options):
        return connect(*arguments, config={"fsync_mode": "none", "threads": 1, **(config or {})}, **options)

    duckdb.connect = connect_unsynced
    ParsedNode.write_node = lambda *arguments: None  # the manifest has the compiled SQL too


def place(folder, key):
    return folder / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()}.cached"


def keep(path, content):
    draft = path.with_suffix(f".{threading.get_native_id()}")
    draft.write_bytes(content)
    draft.replace(path)
