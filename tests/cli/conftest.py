import json
from types import SimpleNamespace

import pytest


@pytest.fixture
def trinav_command(capsys):
    from trinav.cli import main  # not before --interpreted has taken effect

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        data = json.loads(out) if out and "--json" in arguments else None
        return SimpleNamespace(code=code, out=out, err=err, data=data)

    return run
