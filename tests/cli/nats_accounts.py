"""An operator, accounts and users for a NATS server that takes credentials files."""

import base64
import binascii
import json
import os
import subprocess
from pathlib import Path

PREFIXES = {"operator": 14 << 3, "account": 0, "user": 20 << 3}
SEED_PREFIX = 18 << 3
PKCS8_ED25519 = bytes.fromhex("302e020100300506032b657004220420")
UNLIMITED = {"subs": -1, "data": -1, "payload": -1}


def nkey(raw: bytes) -> str:
    checksum = binascii.crc_hqx(raw, 0).to_bytes(2, "little")
    return base64.b32encode(raw + checksum).decode().rstrip("=")


def base64url(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Identity:
    def __init__(self, folder: Path, kind: str) -> None:
        secret, prefix = os.urandom(32), PREFIXES[kind]
        self.kind = kind
        self.key_path = folder / f"{kind}-{os.urandom(4).hex()}.der"
        self.key_path.write_bytes(PKCS8_ED25519 + secret)
        public = self.openssl("pkey", "-inform", "DER", "-pubout", "-outform", "DER", "-in")[-32:]
        self.name = nkey(bytes([prefix]) + public)
        self.seed = nkey(bytes([SEED_PREFIX | prefix >> 5, (prefix & 31) << 3]) + secret)

    def openssl(self, *arguments: str | Path) -> bytes:
        return subprocess.run(["openssl", *arguments, self.key_path], check=True,
                              capture_output=True).stdout

    def vouch_for(self, other: "Identity", **claims: object) -> str:
        """Returns a JWT."""
        parts = ({"typ": "JWT", "alg": "ed25519-nkey"},
                 {"iss": self.name, "sub": other.name,
                  "nats": {"type": other.kind, "version": 2, **claims}})
        signed = ".".join(base64url(json.dumps(part).encode()) for part in parts)
        message = self.key_path.with_suffix(".message")
        message.write_text(signed)
        signature = self.openssl("pkeyutl", "-sign", "-rawin", "-in", message, "-keyform", "DER",
                                 "-inkey")
        return f"{signed}.{base64url(signature)}"


class Accounts:
    """`settings` make a server trust one account with JetStream."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        operator, system = Identity(folder, "operator"), Identity(folder, "account")
        self.account = Identity(folder, "account")
        limits = {**UNLIMITED, "conn": -1, "mem_storage": -1, "disk_storage": -1, "streams": -1,
                  "consumer": -1}
        self.settings = f"""
            operator: "{operator.vouch_for(operator)}"
            system_account: {system.name}
            resolver: MEMORY
            resolver_preload {{
              {system.name}: "{operator.vouch_for(system)}"
              {self.account.name}: "{operator.vouch_for(self.account, limits=limits)}"
            }}"""

    def credentials(self, is_trusted: bool = True) -> str:
        """Returns the text of a new user's credentials file."""
        user = Identity(self.folder, "user")
        issuer = self.account if is_trusted else Identity(self.folder, "account")
        blocks = {"NATS USER JWT": issuer.vouch_for(user, **UNLIMITED), "USER NKEY SEED": user.seed}
        return "\n".join(f"-----BEGIN {title}-----\n{text}\n------END {title}------\n"
                         for title, text in blocks.items())
