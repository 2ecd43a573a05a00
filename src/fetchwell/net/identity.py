"""How we present ourselves to sites: always as what we are."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

from fetchwell.core.errors import InvalidRequest
from fetchwell.net.codings import ACCEPT_ENCODING
from fetchwell.net.messages import checked_headers

if TYPE_CHECKING:
    from fetchwell.net.signing import Signer


class Identity:
    def __init__(
        self,
        user_agent: str,
        *,
        contact: str | None = None,
        accept_language: str | None = None,
        signing_key: str | os.PathLike[str] | None = None,
        signature_agent: str | None = None,
    ) -> None:
        headers = {
            "user-agent": f"{user_agent} ({contact})" if contact else user_agent,
            "accept": "*/*",
            "accept-encoding": ACCEPT_ENCODING,
        }
        self.headers = checked_headers(headers | ({"accept-language": accept_language} if accept_language else {}))
        """Sent with every request that does not set them itself."""
        self.signer: Signer | None = None
        if signing_key and signature_agent:
            if not find_spec("cryptography"):
                raise InvalidRequest("To sign requests, install the extra fetchwell[signing].")
            from fetchwell.net import signing

            self.signer = signing.Signer(signing_key, signature_agent)
        elif signing_key or signature_agent:
            raise InvalidRequest("Signing needs both --signing-key and --signature-agent, where the key is published.")
