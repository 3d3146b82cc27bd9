def load_runtime(digest: str, modules: "dict[str, str]") -> "object":
    """Makes `modules` importable as one package, and returns it.

    The digest in the package's name lets files from different releases share a debugger. Nothing here relies on
    globals, as GDB runs every sourced file in one namespace.
    """
    import sys
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    package = "dbgviz_runtime_" + digest
    names = " ".join(["", *modules])

    class BundleImporter:
        def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
            top, _, inner = name.partition(".")
            if top != package or inner not in modules:
                return None
            is_package = not inner or f" {inner}." in names
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

        def create_module(self, spec: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            source = modules[module.__name__.partition(".")[2]]
            exec(compile(source, f"<{module.__name__}>", "exec", dont_inherit=True), vars(module))

    if package not in sys.modules:
        sys.meta_path.insert(0, BundleImporter())
    return __import__(package)
