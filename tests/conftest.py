import pytest
from hypothesis import HealthCheck, settings
from sources import import_sources_only

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=20_000)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--uncompiled", action="store_true", help="run lien's .py files as they are")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    if config.getoption("--uncompiled"):
        import_sources_only()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nSkipped tests count as failures under --no-skips.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
