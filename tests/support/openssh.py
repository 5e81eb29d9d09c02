"""The real OpenSSH client, which is kept from this computer's own keys, settings and agent."""

import shutil
import subprocess

from tests.support.programs import PATIENCE, Screen

IS_INSTALLED = all(map(shutil.which, ["ssh", "ssh-keygen", "ssh-agent", "sftp", "scp"]))
ENVIRONMENT = {"SSH_AUTH_SOCK": "", "SSH_ASKPASS_REQUIRE": "never", "LC_ALL": "C.UTF-8"}


class OpenSsh:
    """One friend's ssh, with a throwaway config, key and known-hosts file, for one port."""

    def __init__(self, folder, port):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.key = folder / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        settings = [
            f"Port {port}",
            f'UserKnownHostsFile "{folder / "known_hosts"}"',
            f'GlobalKnownHostsFile "{folder / "no_hosts"}"',
            "StrictHostKeyChecking accept-new",
            f'IdentityFile "{self.key}"',
            "IdentitiesOnly yes",
            "IdentityAgent none",
            "SendEnv LC_ALL",
        ]
        config = folder / "config"
        config.write_text("\n".join(settings) + "\n")
        self.options = ["-F", str(config)]
        self._started = []

    def screen(self, name, *options, **env):
        """On a terminal."""
        command = ["ssh", *self.options, *options]
        screen = Screen(self.folder, f"{name}@127.0.0.1", command=command, env=ENVIRONMENT | env)
        self._started.append(screen)
        return screen

    def seated(self, name):
        screen = self.screen(name)
        screen.code = screen.shows(r"Got it: my code is (\d{3} \d{3})")[1]
        screen.press("enter").until(lambda: "Got it" not in screen.text)
        return screen

    def run(self, program, *arguments, typed="", **env):
        """With no terminal."""
        return subprocess.run(
            [shutil.which(program), *self.options, *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            env=ENVIRONMENT | env,
        )

    def kill(self):
        for screen in self._started:
            screen.kill()
