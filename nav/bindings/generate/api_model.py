"""What flownav_c.h declares, as values that each language's emitter can walk."""
from dataclasses import dataclass
from typing import Literal, Optional

# The size of a pointer in bytes. Layouts differ in nothing else: on x86-64, ARM64 and wasm32 every
# scalar is aligned to its own size.
NATIVE = 8
WASM32 = 4

SCALAR_SIZES = {"char": 1, "int8_t": 1, "uint8_t": 1, "int16_t": 2, "uint16_t": 2, "int32_t": 4,
                "uint32_t": 4, "int64_t": 8, "uint64_t": 8, "float": 4, "double": 8}

Kind = Literal["void", "scalar", "struct", "callback"]


@dataclass(frozen=True)
class Type:
    """`const flownav_bool*` is Type("flownav_bool", "scalar", "uint32_t", 1, const=True)."""
    name: str
    kind: Kind
    scalar: str = ""  # For a scalar: the key of SCALAR_SIZES that it stands for.
    pointers: int = 0
    const: bool = False  # Whether the innermost value is const.
    const_pointer: bool = False  # Whether the inner of two pointers is: `const char* const*`.

    @property
    def is_text(self) -> bool:
        return self.name == "char" and self.pointers == 1


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    comment: str


@dataclass(frozen=True)
class Enum:
    name: str  # In snake case, such as "shape_type". C's enums have none: see api_names.py.
    prefix: str  # What the names of its constants start with, such as "FLOWNAV_SHAPE_".
    constants: tuple[Constant, ...]
    flags: bool  # Whether its constants are combined.
    comment: str


@dataclass(frozen=True)
class Alias:
    name: str
    scalar: str
    comment: str


@dataclass(frozen=True)
class Member:
    name: str
    type: Type
    length: Optional[int]  # For an array of a fixed length.
    enum: Optional[str]  # The name of the Enum whose constants it holds, or points to.
    comment: str


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Member, ...]
    layouts: dict[int, Layout]  # By NATIVE or WASM32.
    comment: str

    @property
    def is_handle(self) -> bool:
        return [member.name for member in self.members] == ["handle"]

    @property
    def init(self) -> Optional[str]:
        """The function that gives it its defaults, if it is one that may grow."""
        return f"{self.name}_init" if self.members[0].name == "struct_size" else None

    def count_of(self, array: Member) -> Optional[str]:
        """The member that counts a pointer's entries: for `points` it is `point_count`."""
        name = array.name
        stems = (name, name.removesuffix("s"), name.removesuffix("es"), name[:-3] + "y",
                 name.removesuffix("ices") + "ex")
        wanted = [f"{stem}_count" for stem in stems] + ["size"] * (name == "bytes")
        found = (member.name for member in self.members if member.name in wanted)
        return next(found, None) if array.type.pointers else None

    def flag_of(self, optional: Member) -> Optional[str]:
        """The member that tells whether another is given: for `range` it is `has_range`."""
        flag = f"has_{optional.name}"
        return flag if any(member.name == flag for member in self.members) else None


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    """A function of the library, or the type of a callback."""
    name: str
    result: Type
    parameters: tuple[Parameter, ...]
    section: str  # The heading that it stands under, such as "Worlds".
    comment: str


@dataclass(frozen=True)
class Api:
    """Everything is by its name, and in the header's order."""
    defines: dict[str, Constant]
    enums: dict[str, Enum]
    aliases: dict[str, Alias]
    structs: dict[str, Struct]
    callbacks: dict[str, Function]
    functions: dict[str, Function]

    def extent(self, of: Type, pointer_size: int) -> tuple[int, int]:
        """The size and the alignment of a type."""
        if of.pointers or of.kind == "callback":
            return pointer_size, pointer_size
        if of.kind == "scalar":
            return SCALAR_SIZES[of.scalar], SCALAR_SIZES[of.scalar]
        layout = self.structs[of.name].layouts[pointer_size]
        return layout.size, layout.alignment
