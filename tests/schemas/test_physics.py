import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemas.physics import co2_splitting as physics

conversions = st.floats(0, 100)
feeds = st.floats(0.01, 1)
energies = st.floats(0.1, 1000)


@given(conversions, feeds)
def test_the_correction_undoes_a_mole_balance(conversion, feed):
    converted = feed * conversion / 100
    outlet = (feed - converted) / (1 + converted / 2)
    apparent = physics.apparent_conversion_pct(outlet, feed)
    assert physics.corrected_conversion_pct(apparent, feed) == pytest.approx(conversion, abs=1e-9)


@given(conversions, feeds)
def test_the_correction_lowers_by_a_third_at_most(apparent, feed):
    assert apparent / 1.5 - 1e-12 <= physics.corrected_conversion_pct(apparent, feed) <= apparent


@given(energies, feeds)
def test_the_energy_limit_is_an_efficiency_of_100(sei, feed):
    assert physics.energy_efficiency_pct(physics.energy_limit_pct(sei, feed), sei, feed) == pytest.approx(100)


@given(conversions, st.floats(0.1, 1000), st.floats(1, 5000), feeds)
def test_efficiency_is_stored_power_over_input_power(conversion, power, flow, feed):
    stored_w = conversion / 100 * feed * flow / 60_000 / 24.24 * 282_960
    ours = physics.energy_efficiency_pct(conversion, physics.sei_kj_l(power, flow), feed)
    assert ours == pytest.approx(100 * stored_w / power)


def test_a_published_efficiency():
    """Li et al. 2026, Table 6."""
    assert physics.energy_efficiency_pct(0.41, physics.sei_kj_l(18.68, 1000), 1) == pytest.approx(
        4.27, abs=0.005
    )
