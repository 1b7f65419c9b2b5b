"""The rules file and its JSON. Whatever loads must print, predict, explain, export and be saved again."""

import c45py
from c45py.data.files.load import find_source, read_training
from c45py.learn.options import Options
from c45py.rules.files.rules_file import decode_rules, encode_rules
from c45py.rules.files.rules_json import decode_json, encode_json
from c45py.rules.learner import RuleLearner
from c45py.rules.options import RuleOptions


def seed_lists(folder):
    table = read_training(find_source(folder / "seed"), lambda notice: None)
    # Repeated cases make even the small leaves worth a rule.
    table = type(table)(table.schema, table.values.repeat(20, axis=0), table.classes.repeat(20))
    for subsets in (False, True):
        yield (
            RuleLearner(table, Options(subsets=subsets), RuleOptions(), None, lambda notice: None).fit().core
        )


def binary_seeds(folder):
    return map(encode_rules, seed_lists(folder))


def json_seeds(folder):
    return map(encode_json, seed_lists(folder))


def use_rules(path):
    model = c45py.load(path)
    rules, schema = model._list, model.schema
    assert str(model) and model.to_sql() and all(map(str, model))
    compile(model.to_python(), "exported", "exec")
    assert decode_json(encode_json(rules), path).default == rules.default
    if path.suffix == ".rules":
        assert decode_rules(encode_rules(rules), schema, str(path)) == rules
    assert str(model.explain({attribute.name: None for attribute in schema.attributes}))
    assert set(model.predict(path.parent / "seed.data")) <= set(schema.classes)
