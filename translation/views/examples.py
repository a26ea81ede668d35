"""Texts to try. The first three are the ICE-TEA paper's own examples."""

EXAMPLES = {
    "Network": "ATM is a networking protocol.",
    "Cash": "There's a nearby ATM in case you need to withdraw cash.",
    "Taxes": "The bank reported to the IRS all withheld taxes for IRA accounts.",
    "News": (
        "The World Food Programme (WFP) warned on Monday that its stocks are running low. "
        "WFP and two NGOs have asked the UN for more money.\n\n"
        "Doctors now use AI to read X-rays in the camps, the WHO said."
    ),
}
