"""Firefox quits and starts again. tests/e2e/test_profiles.py does the same in Chromium."""

from tests.browsers.steps import RULE, build_scene, edit_rule, saved_speeds


def test_work_outlives_a_quit_and_a_restart(launch_firefox, served):
    with launch_firefox() as tab:
        tab.open(f"{served}?lang=en")
        edit_rule(tab)
        tab.click('nav a[href="#sandbox"]')
        build_scene(tab)
    with launch_firefox() as tab:
        tab.open(f"{served}?lang=en")
        tab.expect("#rule", RULE)
        tab.click('nav a[href="#sandbox"]')
        assert saved_speeds(tab) == [123.5]
        tab.check()
