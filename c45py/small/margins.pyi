from c45py.small.draft import Draft
from c45py.small.parts import Parts

def with_widest_margin(draft: Draft, cases: Parts) -> Draft | None: ...
