"""Patterns for the Arabic words that can stand for a sign, a small number or a negation.

They are matched against folded words, which have no hamza or vowel mark.
"""

WORDINGS = {
    "<": r"اقل|دون|تحت|[يت]قل|اصغر|ادني|حتي|اقصي|[يت]تجاوز|[يت]زيد|الاكثر",
    ">": r"اكثر|اكبر|فوق|[يت]زيد|جاوز|اعلي|الاقل|[يت]قل|ادني|اطول",
    "~": r"حوالي|نحو|تقريب|قرابة|قارب|زهاء|قرب",
    "±": r"زايد|ناقص",
    "-": r"تحت الصفر|دون الصفر|ناقص|سالب",
    "%": r"ال?ما?ية|٪",
    "1/2": "نصف",
    "1/3": "ثلث",
    "2/3": "ثلث",
    "1/4": "ربع",
    "3/4": "ارباع",
    "time": "الساعة|ظهر|منتصف",
    "billion": "بليون|بلايين",
    "two of": r"(?:ليون|ليار|الف)(?:ين|ان|ي|ا)\b|اثن[اي]ن",
    "tonne": r"طن|اطنان",
    "millimole": r"مول",
    "micromole": r"مول",
    "cubic-millimeter": r"\b(?:مل?م|مل?ي?لي ?متر)",
    "microliter": "مي?كرو",
    "day": "يوم",
    "week": "اسبوع",
    "month": "شهر",
    "year": "سنوي|عام",
    "nanogram": "نانو",
    "milliequivalent": "مكافي",
    "international-unit": "وحد",
    "pound-force-per-square-inch": "رطل|باوند",
    "meter": r"\bم\b",
    "second": r"\bث\b",
    "hour": r"\bس\b",
    "kilometer": "كلم|كيلو",
    "kilogram": r"\bكل?[غج]|كيلو",
    "milligram": r"\bمل?[غج]",
    "celsius": "درج|ميوي",
    "fahrenheit": "درج|فهرنه",
    "negation": (
        r"\b[وفب]?(?:لا|لم|لن|ليس\w*|لس[تن]\w*|غير|لغير|الغير|دون\w*|ل?عدم|الا|ليلا|كلا|ما من"
        r"|ما كان\w*|اللا\w{4,}|قط|ابدا|قبل)\b"
        r"|منع|ممنوع|حظر|محظور|رفض|فشل|نعدم|معدوم|عديم|خلو|خالي?|فتق[رد]|ستحيل|عذر|مجهول|جهل|عجز"
        r"|تجنب|غياب|توقف|نف[يت]\b|فقط|مجان|حذر|تذكر"
    ),
    **{
        str(number): words
        for numbers, words in (
            ((3, 13, 30), "ثلاث|ثالث"),
            ((4, 14, 40), "اربع|رابع"),
            ((5, 15, 50), "خمس|خامس"),
            ((6, 16, 60), r"\b[وبل]?(?:ال)?ست(?:ة|ون|ين)?\b|سادس"),
            ((7, 17, 70), "سبع|سابع"),
            ((8, 18, 80), "ثمان|ثامن"),
            ((9, 19, 90), "تسع|تاسع"),
            ((10, 11, 12, 20), "عشر|عاشر"),
            ((100,), "ما?ي[ةت]"),
            ((1000,), r"الف"),
        )
        for number in numbers
    },
}

#: The Arabic for the second half of `UN-backed`. A first word in م or خ agrees with its noun.
PARTICIPLES = {
    english: arabic
    for group, arabic in (
        ("backed supported", "مدعوم من "),
        ("funded financed", "ممول من "),
        ("approved certified accredited", "معتمد من "),
        ("imposed", "مفروض من "),
        ("owned", "مملوك ل"),
        ("run managed administered operated", "بإدارة "),
        ("led", "بقيادة "),
        ("sponsored", "برعاية "),
        ("brokered mediated", "بوساطة "),
        ("monitored supervised", "تحت إشراف "),
        ("controlled held", "تحت سيطرة "),
        ("wide", "على مستوى "),
        ("related", "متعلق ب"),
        ("linked associated", "مرتبط ب"),
        ("affiliated", "منتسب إلى "),
        ("infected positive", "مصاب ب"),
        ("negative", "غير مصاب ب"),
        ("free", "خالي من "),
        ("specific", "خاص ب"),
        ("compliant compatible", "متوافق مع "),
        ("resistant", "مقاوم ل"),
        ("appointed", "معين من "),
        ("recognised recognized", "معتمد لدى "),
        ("registered", "مسجل لدى "),
        ("affected", "متأثر ب"),
        ("equipped enabled", "مزود ب"),
        ("guided", "موجه ب"),
        ("powered driven dependent", "معتمد على "),
        ("based", "مبني على "),
        ("generated", "مولد ب"),
        ("trained", "مدرب لدى "),
        ("induced caused", "بسبب "),
    )
    for english in group.split()
}
