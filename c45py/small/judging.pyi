from c45py.data.table import Floats
from c45py.small.draft import Draft
from c45py.small.parts import Parts

def held_out_losses(draft: Draft, cases: Parts) -> tuple[float, Floats]: ...
