"""A server behind TLS, and workers that encode their failures or encrypt them."""

import asyncio
import dataclasses
import ssl
import subprocess
from contextlib import suppress

import pytest
from temporalio.api.common.v1 import Payload
from temporalio.client import Client
from temporalio.converter import DataConverter, DefaultFailureConverterWithEncodedAttributes, PayloadCodec

from hardwon import UnavailableError
from hardwon.formats.temporal import read_history
from hardwon.importing.histories import store_history
from hardwon.temporal.server import connected
from tests.servers.programs import program
from tests.temporal.workflows import ACTIVITIES, NO_BUCKET, Calling

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("cache", [1000])]

STEPS = [["upload", {"ready": False}, {}], ["create_bucket", {}, {}], ["upload", {"ready": True}, {}]]


class Reversing(PayloadCodec):
    async def encode(self, payloads):
        sealed = (one.SerializeToString()[::-1] for one in payloads)
        return [Payload(metadata={"encoding": b"binary/encrypted"}, data=one) for one in sealed]

    async def decode(self, payloads):
        return [Payload.FromString(one.data[::-1]) for one in payloads]


@pytest.fixture
def codec():
    return None


@pytest.fixture
async def client(server, codec):
    encoding = {"failure_converter_class": DefaultFailureConverterWithEncodedAttributes, "payload_codec": codec}
    return await Client.connect(server, data_converter=dataclasses.replace(DataConverter.default, **encoding))


@pytest.mark.parametrize("codec", [None, Reversing()], ids=["encoded", "encrypted"])
async def test_a_failure_has_its_real_message_or_no_signature(worker, start, memory, codec):
    async with worker(workflows=[Calling], activities=ACTIVITIES):
        handle = await start(Calling.run, STEPS)
        await handle.result()
    history = read_history((await handle.fetch_history()).to_json_dict())
    [status] = store_history(memory, history)
    memory.ingest_status(status.ingest_id, wait=60)

    [failed] = [record.text for record in history.records if record.is_error]
    assert ("encrypted" if codec else NO_BUCKET) in failed
    assert len(memory.errors().errors) == len(memory.fixes().fixes) == (0 if codec else 1)


@pytest.fixture
async def behind_tls(server, tmp_path, monkeypatch):
    """The development server speaks no TLS, so a relay ends it, and asks for the client's certificate."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=temporal"
    request += " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    subprocess.run([program("openssl"), *request.split()], cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=tmp_path / "cert")
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    context.set_alpn_protocols(["h2"])
    context.verify_mode = ssl.CERT_REQUIRED

    async def copy(reader, writer):
        try:
            with suppress(OSError):
                while data := await reader.read(65536):
                    writer.write(data)
        finally:
            writer.transport.abort()

    async def relay(reader, writer):
        from_server, to_server = await asyncio.open_connection(*server.split(":"))
        with suppress(asyncio.CancelledError):
            await asyncio.gather(copy(reader, to_server), copy(from_server, writer))

    listener = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    monkeypatch.setenv("TEMPORAL_HOSTPORT", f"127.0.0.1:{listener.sockets[0].getsockname()[1]}")
    monkeypatch.setenv("TEMPORAL_TLS_CLIENT_CERT_PATH", str(tmp_path / "cert"))
    monkeypatch.setenv("TEMPORAL_TLS_CLIENT_KEY_PATH", str(tmp_path / "key"))
    yield tmp_path / "cert"
    listener.close()


async def test_mutual_tls_needs_the_servers_authority(behind_tls, monkeypatch, cache):
    with pytest.raises(UnavailableError, match=r"certificate is not trusted.*TEMPORAL_TLS_SERVER_CA_CERT_PATH"):
        async with connected():
            pass
    monkeypatch.setenv("TEMPORAL_TLS_SERVER_CA_CERT_PATH", str(behind_tls))
    async with connected() as client:
        assert (await client.count_workflows("WorkflowType = 'None'")).count == 0
