import pytest

from translation.pipeline.language_guess import could_be_english


@pytest.mark.parametrize(
    "text",
    [
        "ATM",
        "OK",
        "WHO, UN, IMF, NATO, EU, UNESCO",
        "WHO UN IMF NATO EU UNESCO OCHA",
        "CPU\nGPU\nRAM\nSSD",
        "CPU\nGPU\nRAM\nSSD\nUSB\nHDMI\nBIOS",
        "QZR / XVK / OLAF / EIOPA / ESMA / ACER",
        "12:30",
        "UN WARNS OF NEW FLOODS AS AID RUNS OUT",
        "Samples were tested for QZR, QZT and QZV.",
        "🚨 The WFP convoy left.",
        "Médecins Sans Frontières (MSF) left Côte d'Ivoire.",
        "The sign said مرحبا, which means hello.",
        "Real Madrid beat Atlético de Bilbao",
        "Lopinavir/ritonavir inhibits coronavirus proteases",
        "central nervous system (CNS) lesions",
    ],
)
def test_english_passes_however_short_or_full_of_names(text):
    assert could_be_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "مرحبا",
        "أعلنت الحكومة عن خطة جديدة".encode("cp1256").decode("cp1252"),
        "أعلنت UN عن خطة جديدة للمساعدات.",
        "Привет, как дела?",
        "这是一个测试。",
        "Le conseil de l'ONU se réunit demain à Genève.",
        "Bonjour tout le monde",
        "Le train arrive demain matin.",
        "Der Zug nach Berlin hat heute leider Verspätung.",
        "El banco no abre los domingos por la mañana.",
        "LE GOUVERNEMENT ANNONCE UNE NOUVELLE RÉFORME DES RETRAITES",
    ],
)
def test_other_languages_are_refused(text):
    assert not could_be_english(text)
