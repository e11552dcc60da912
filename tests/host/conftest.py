import ssl
from types import SimpleNamespace

import pytest
import trustme


@pytest.fixture
def certificate(tmp_path):
    """`certificate(name)` gives the two PEM files, and a client's context that trusts them."""

    def issue(name):
        authority, context = trustme.CA(), ssl.create_default_context()
        authority.configure_trust(context)
        issued = authority.issue_cert(name)
        cert, key = tmp_path / f"{name}.pem", tmp_path / f"{name}.key"
        cert.write_bytes(issued.cert_chain_pems[0].bytes() + authority.cert_pem.bytes())
        issued.private_key_pem.write_to_path(key)
        return SimpleNamespace(cert=cert, key=key, context=context)

    return issue
