"""settings.toml, as people edit it."""

from contextlib import suppress

import pytest

from fichead_net.store.settings import Settings, SettingsFile, Suits

MINE = Settings("Mòrag", bell=False, suits=Suits.LETTERS)


def settings_file(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(data)
    return SettingsFile(home)


def test_settings_are_remembered_in_a_new_file_and_in_an_old_one(home):
    for name in ('Tom "&" Jò 🂡\\', "a # b's “c”"):
        chosen = Settings(name, bell=False, suits=Suits.LETTERS, address="[::1]:5")
        SettingsFile(home).save(chosen)
        assert SettingsFile(home).settings == chosen


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_settings_may_be_saved_as_editors_do(home, encoding):
    text = '# mine\r\nformat = "1"\r\nName =\xa0" Mòrag "\r\n  BELL="false"\r\nsuits = "Letters"'
    assert settings_file(home, text.encode(encoding)).settings == MINE


@pytest.mark.parametrize(
    "text",
    [
        "name = “Mòrag” # me\nbell = False\nsuits = ‘letters’",
        "name = Mòrag  # me\nbell = off\nsuits = LETTERS\naddress =\ncolor = yes",
        'name: \'Mòrag\'\rbell = 0#quiet\r\'suits\' = """letters"""',
        '```toml\nname = "Mòrag"\nbell = no.\nsuits = "ｌｅｔｔｅｒｓ"\n```',
    ],
    ids=["curly", "bare", "other", "pasted"],
)
def test_settings_may_be_typed_as_people_do(home, text):
    assert settings_file(home, text.encode()).settings == MINE


@pytest.mark.parametrize(
    "name", ["Ñ", "Éé", "ÀÈÌÒÙ", "Zoë Ørsted", "山田太郎", "한국", "🂡 🎉", "Иван"]
)
@pytest.mark.parametrize("form", ["name={}\n", '# {0} {0}\r\nname = "{0}"\n\0\0\0'])
def test_an_unusual_name_is_never_read_in_the_wrong_encoding(home, name, form):
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32", "cp1252"):
        with suppress(UnicodeEncodeError):
            assert settings_file(home, form.format(name).encode(encoding)).settings.name == name


def test_saving_keeps_comments_spelling_and_what_was_edited_meanwhile(home):
    file = settings_file(home, b"format = 1\r\n")
    edited = '# Mòrag\'s\r\nformat = 1\r\n\r\nBell = true  # loud\r\nsuits = "letters"\r\n'
    file.path.write_bytes(edited.encode("cp1252"))
    file.save(Settings(bell=False, mouse=False))
    assert file.path.read_bytes().decode() == edited.replace("true", "false") + "mouse = false\r\n"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'bell = true\nname = "Ann', "line 2"),
        (b"\xff\xfe\x00\xd8!", "line 1"),  # half of a UTF-16 character
        (b'bell = "loud"', "the choices for bell are true and false"),
        (b'suits = "pictures"', "auto, symbols and letters"),
        (b"bel = true", "no setting called bel: they are name, bell"),
        (b"bell = true\nBell = false", "bell is set twice"),
        (b"format = 2\nnovelty = 3", "only format 1"),
        (b'name = "' + b"x" * 30 + b'"', "24 characters"),
        (b"name = " + b"[" * 900, "line 1"),
        (b"a." * 8000 + b"a = 1", "line 1"),
        (b"a.b = 1", "line 1"),
        (b"#" * 20_000, "over 16 KiB"),
    ],
    ids=range(12),
)
def test_damaged_settings_give_a_message_and_are_left_alone(home, data, words):
    file = settings_file(home, data)
    assert words in file.problem
    assert file.settings == Settings()
    file.save(Settings("Jo"))
    assert file.path.read_bytes() == data
