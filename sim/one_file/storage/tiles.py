"""From a tile's faces to its kind, and back."""

from dominolab.sim.native.bits import widen
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.native.jit import inline
from dominolab.sim.one_file.limits import LARGEST_FACE
from dominolab.sim.one_file.storage.operations import operation
from dominolab.sim.one_file.storage.state import LOOKUP_BITS, StorageLayout, View, layout_of

NO_TILE = -1
_FACE_BITS = 15
_MULTIPLIER = 0x2545F4914F6CDD1D

Faces = tuple[int, int, int, int]  # a tile with fewer has zeros for the rest


@inline
def _key_of(faces: Faces) -> int:
    """Never 0. It is -1 for faces that no tile can have."""
    key = 0
    for face in faces:
        if abs(face) > LARGEST_FACE:
            return -1
        key = (key << _FACE_BITS) + face + LARGEST_FACE + 1
    return key


@inline
def _entry_for(layout: StorageLayout, key: int) -> int:
    """The entry of the hash table that holds `key`, or else the empty one where it belongs."""
    last = (1 << LOOKUP_BITS) - 1
    entry = ((key * _MULTIPLIER) >> (64 - LOOKUP_BITS)) & last
    while layout.lookup_keys[entry] != key and layout.lookup_keys[entry] != 0:
        entry = (entry + 1) & last
    return entry


@operation
def enter_tile(layout: StorageLayout, faces: Faces, kind: int) -> None:
    key = _key_of(faces)
    entry = _entry_for(layout, key)
    layout.lookup_keys[entry] = key
    layout.lookup_kinds[entry] = kind


@operation
def find_kind(view: View, faces: Faces) -> int:
    """The kind of the tile with these faces, or NO_TILE."""
    layout = layout_of(view)
    entry = _entry_for(layout, _key_of(faces))
    return widen(layout.lookup_kinds[entry]) if layout.lookup_keys[entry] else NO_TILE


@operation
def kind_of(view: View, faces: Faces) -> int:
    kind = find_kind(view, faces)
    if kind == NO_TILE:
        raise CodeFault("the game has no such tile")
    return kind


@operation
def faces_of(view: View, kind: int) -> Faces:
    faces = layout_of(view).faces[kind]
    return widen(faces[0]), widen(faces[1]), widen(faces[2]), widen(faces[3])
