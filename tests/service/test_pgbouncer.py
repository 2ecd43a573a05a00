"""Replicas behind PgBouncer in transaction mode, where each transaction may get another connection."""

from concurrent.futures import ThreadPoolExecutor

from tests.service.servers import pgbouncer


def test_migration_keys_billing_and_quotas(new_postgres_database, start_service, origin):
    with pgbouncer(new_postgres_database()) as pooled, ThreadPoolExecutor(6) as threads:
        replicas, url = [start_service(pooled), start_service(pooled)], origin.page()
        callers = [replicas[0].caller(quota=3) for _ in range(12)]
        calls = [caller.at(replica) for caller in callers for replica in replicas * 2]
        statuses = list(threads.map(lambda caller: caller.fetch(url).status_code, calls))
        assert (statuses.count(200), statuses.count(429)) == (36, 12)
        assert [caller.billed for caller in callers] == [3] * 12
