import pytest

from expansion.core.variants import same_meaning, signature


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("World Health Organization", "the world health organisation"),
        ("non-governmental organizations", "nongovernmental organisation"),
        ("Israel Defense Forces", "Israel Defence Force"),
        ("research & development", "Research and Development"),
        ("People’s Liberation Army", "Peoples Liberation Army's"),
        ("Médecins Sans Frontières", "Medecins sans Frontieres"),
        ("World Food Programme", "World Food Programs"),
        ("least developed countries", "least-developed country"),
        ("sexually transmitted diseases", "sexually transmitted disease"),
        ("human papillomaviruses", "human papilloma virus"),
        ("greenhouse gases", "greenhouse gas"),
        ("cost-benefit analyses", "cost–benefit analysis"),
        ("mass digitisation", "mass digitization"),
        ("private branch exchanges", "private branch exchange"),
        ("small businesses", "small business"),
    ],
)
def test_spelling_variants_share_a_signature(one, other):
    assert signature(one) == signature(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Israel Defense Forces", "Israeli Defence Force"),
        ("automated teller machine", "automatic teller machines"),
        ("Organization of African Unity", "Organisation for African Unity"),
        ("geographic information system", "geographical information systems"),
        ("Food and Drug Administration", "Food Drug Administration"),
        ("standard operating procedure", "standard operation procedure"),
    ],
)
def test_near_variants_have_one_meaning_and_two_signatures(one, other):
    assert same_meaning(one, other)
    assert same_meaning(other, one)
    assert signature(one) != signature(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("International Criminal Court", "International Cricket Council"),
        ("project manager", "project management"),
        ("Austrian Football League", "Australian Football League"),
        ("Iraqi Air Force", "Irani Air Force"),
        ("Niger Armed Forces", "Nigerian Air Force"),
        ("Niger Armed Forces", "Nigerian Armed Forces"),
        ("Indian State University", "Indiana State University"),
        ("Communist Party", "Community Party"),
        ("Internet Protocol", "intellectual property"),
        ("Group of 7", "Group of 77"),
        ("C++ compiler", "C# compiler"),
        ("الأمم المتحدة", "المملكة المتحدة"),
    ],
)
def test_rival_meanings_stay_apart(one, other):
    assert not same_meaning(one, other)
