"""Spares a forked dbt the work that changes nothing in what it builds."""

import hashlib
import json
import marshal
import pickle
import threading
from functools import cache, partial
from itertools import repeat
from types import MethodType

import duckdb
import jinja2
import parsedatetime
from dbt.adapters.duckdb import DuckDBAdapter
from dbt.artifacts.schemas.run import RunResult
from dbt.cli import requires
from dbt.clients.jinja import MacroGenerator
from dbt.context.macros import MacroNamespace, MacroNamespaceBuilder
from dbt.context.manifest import ManifestContext
from dbt.contracts.graph.nodes import ParsedNode
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import agate_helper, jinja
from dbt_common.events import functions
from dbt_common.events.base_types import DebugLevel, EventLevel
from dbt_common.events.event_manager import EventManager

# They read only the vars and the environment, and a build calls them hundreds of times.
SAME_ALL_BUILD = {"declared_features", "layout"}
ONE_THREAD = {"threads": 1, "async_threads": 0}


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
    to_dict, get_relation = ManifestContext.to_dict, DuckDBAdapter.get_relation
    make_context, make_environment = requires.generate_runtime_macro_context, jinja.get_environment

    unbound, results, contexts = {}, {}, {}

    def call(macro, bound, *arguments, **options):
        if macro.name not in SAME_ALL_BUILD or any(arguments) or options or not bound[0]["execute"]:
            return MacroGenerator(macro, *bound)(*arguments, **options)
        if macro.name not in results:
            results[macro.name] = pickle.dumps(MacroGenerator(macro, *bound)())
        return pickle.loads(results[macro.name])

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

    def context_of_adapter_macro(macro, config, *others):
        key = macro.name, id(config), threading.get_ident()
        if key not in contexts:
            contexts[key] = make_context(macro, config, *others)
        return contexts[key]

    def cached_relation(adapter, database, schema, identifier):
        if (database, schema) not in adapter.cache:
            return get_relation(adapter, database, schema, identifier)
        found = adapter.cache.relations.get((database.lower(), schema.lower(), identifier.lower()))
        return found and found.inner

    def environment(node=None, capture_macros=False, native=False):
        return make_environment(node, True, native) if capture_macros else shared_environment(native=native)

    shared_environment = cache(make_environment)
    MacroNamespaceBuilder.add_macros, ManifestContext.to_dict = add_macros, with_macros
    requires.generate_runtime_macro_context, jinja.get_environment = context_of_adapter_macro, environment
    DuckDBAdapter.get_relation = cached_relation
    agate_helper.empty_table = cache(agate_helper.empty_table)
    functions.env_secrets = cache(functions.env_secrets)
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
    RunResult.to_msg_dict = lambda result: {}


def do_not_wait_for_the_disk():
    """Only a power cut could tell. Nor does DuckDB start threads, as each core has a worker."""
    connect = duckdb.connect

    def connect_unsynced(*arguments, config=None, **options):
        return connect(*arguments, config={"fsync_mode": "none", **ONE_THREAD, **(config or {})}, **options)

    duckdb.connect = connect_unsynced
    ParsedNode.write_node = lambda *arguments: None  # the manifest has the compiled SQL too


def place(folder, key):
    return folder / f"{hashlib.sha256(json.dumps(key).encode()).hexdigest()}.cached"


def keep(path, content):
    draft = path.with_suffix(f".{threading.get_native_id()}")
    draft.write_bytes(content)
    draft.replace(path)
