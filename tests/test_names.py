import ast
from collections import Counter
from pathlib import Path

import fichead_net


def test_the_name_of_a_class_means_one_thing():
    """The api has its own forms of the rules' values."""
    files = Path(fichead_net.__file__).parent.rglob("*.py")
    trees = [ast.parse(one.read_bytes()) for one in files if one.parent.name != "api"]
    classes = [node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    assert [name for name, uses in Counter(classes).items() if uses > 1 and name[0] != "_"] == []
