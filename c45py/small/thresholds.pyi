from c45py.small.draft import Draft
from c45py.small.parts import Parts

def with_exact_threshold(draft: Draft, cases: Parts, may_move: bool) -> Draft: ...
