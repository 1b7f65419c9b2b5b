from c45py.small.draft import Draft
from c45py.small.parts import Parts

def with_better_test(draft: Draft, cases: Parts, least_saving: float) -> Draft | None: ...
