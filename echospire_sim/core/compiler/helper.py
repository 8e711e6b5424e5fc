"""The second process of a compile. Each argument names a program as `module:kernel:watching`."""

import sys
from importlib import import_module

from echospire_sim.core.compiler.cache import Program, compile_share

if __name__ == "__main__":
    named = [argument.split(":") for argument in sys.argv[1:]]
    compile_share([Program(getattr(import_module(module), name), watching == "1") for module, name, watching in named])
