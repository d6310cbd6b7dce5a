from tests.client.conftest import patient_clients

__all__ = ["patient_clients"]
