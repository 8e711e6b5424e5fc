"""An S3-compatible server on loopback, and settings under which no client looks anywhere else."""

import logging
import os
import re
import threading
from contextlib import contextmanager

import boto3
from moto.server import create_backend_app
from werkzeug.serving import make_server

BUCKET = "sweeps"
SECRET = "hush-hush-secret"


class Storage:
    def __init__(self):
        self._app = create_backend_app("s3")
        self.server = make_server("127.0.0.1", 0, self._answer, threaded=True)
        # The key's id, the method and the path of each.
        self.requests = []
        # Gives the status and the code of an error to answer a request with, or None.
        self.fault = lambda method, path: None
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.server.port}",
            "AWS_ENDPOINT_URL_S3": f"http://127.0.0.1:{self.server.port}",
            "AWS_REGION": "us-east-1",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "driver",
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
        }
        keys = {"aws_access_key_id": "test", "aws_secret_access_key": SECRET}
        self.client = boto3.client("s3", "us-east-1", endpoint_url=self.environment["AWS_ENDPOINT_URL"], **keys)

    def _answer(self, request, respond):
        method, path = request["REQUEST_METHOD"], request["PATH_INFO"]
        self.requests.append((re.search(r"Credential=([^/]*)", request["HTTP_AUTHORIZATION"])[1], method, path))
        if fault := self.fault(method, path):
            respond(f"{fault[0]} Fault", [("Content-Type", "application/xml")])
            return [f"<Error><Code>{fault[1]}</Code><Message>{fault[1]}</Message></Error>".encode()]
        return self._app(request, respond)

    def names(self, url):
        """What a folder holds, at any depth, as another client sees it."""
        prefix = f"{_key(url)}/"
        found = self.client.list_objects_v2(Bucket=BUCKET, Prefix=prefix).get("Contents", [])
        return [entry["Key"].removeprefix(prefix) for entry in found if not entry["Key"].endswith("/")]

    def read(self, url):
        return self.client.get_object(Bucket=BUCKET, Key=_key(url))["Body"].read()

    def write(self, url, data):
        self.client.put_object(Bucket=BUCKET, Key=_key(url), Body=data)

    def delete(self, url):
        self.client.delete_object(Bucket=BUCKET, Key=_key(url))


def _key(url):
    return str(url).removeprefix(f"s3://{BUCKET}/")


@contextmanager
def running_storage(monkeypatch):
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    storage = Storage()
    for name, value in storage.environment.items():
        monkeypatch.setenv(name, value)
    threading.Thread(target=storage.server.serve_forever, args=[0.02], daemon=True).start()
    try:
        storage.client.create_bucket(Bucket=BUCKET)
        yield storage
    finally:
        storage.server.shutdown()
        storage.server.server_close()
