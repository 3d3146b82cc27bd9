def load_runtime(digest: str, modules: "dict[str, str]") -> "object":
    """Makes `modules` importable as one package, and returns it.

    The digest in the package's name lets files from different releases share a debugger. Nothing here relies on
    globals, as GDB runs every sourced file in one namespace.
    """
    import marshal
    import os
    import sys
    from importlib.machinery import ModuleSpec
    from importlib.util import source_hash
    from types import CodeType, ModuleType

    package = "dbgviz_runtime_" + digest
    names = " ".join(["", *modules])
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    folder = os.path.join(base, "dbgviz", "bytecode")

    def require_own(place: "str | int", may_be_shared: bool = False) -> None:
        """Whoever can write to the cache could run code in the debugger. On Windows, the profile guards it."""
        status = os.stat(place)
        if hasattr(os, "geteuid") and (status.st_uid != os.geteuid() or (status.st_mode & 0o022 and not may_be_shared)):
            raise PermissionError(place)

    def cached(path: str) -> "CodeType":
        require_own(folder)
        with open(path, "rb") as file:
            require_own(file.fileno())
            checksum, content = file.read(8), file.read()
        if checksum != source_hash(content):
            raise OSError(path)
        code: CodeType = marshal.loads(content)
        return code

    def make_own(place: str) -> None:
        """Under sudo, this leaves nothing of root's in another user's home."""
        if not os.path.isdir(place):
            make_own(os.path.dirname(place))
            os.mkdir(place, 0o700)
        require_own(place, may_be_shared=place != folder)

    def keep(path: str, content: bytes) -> None:
        make_own(folder)
        with open(f"{path}.{os.getpid()}", "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(source_hash(content) + content)
        os.replace(file.name, path)

    def compiled(name: str) -> "CodeType":
        # The hash also covers the version of the bytecode.
        key = source_hash(f"{sys.version} {sys.flags.optimize} {modules[name]}".encode()).hex()
        path = os.path.join(folder, f"{name}.{key}.{sys.implementation.cache_tag}")
        try:
            if os.path.isabs(path):
                return cached(path)
        except OSError:
            pass
        code: CodeType = compile(modules[name], f"<dbgviz_runtime.{name}>", "exec", dont_inherit=True)
        try:
            if os.path.isabs(path):
                keep(path, marshal.dumps(code))
        except OSError:
            pass
        return code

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
            exec(compiled(module.__name__.partition(".")[2]), vars(module))

    if package not in sys.modules:
        sys.meta_path.insert(0, BundleImporter())
    return __import__(package)
