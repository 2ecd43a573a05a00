"""The words of recipes. Text that no visitor sees may pass only if it is in these, in which little else can be said."""

import re
from collections.abc import Iterable

from fetchwell.core.patterns import lazy_pattern
from fetchwell.sites.comparison import names

_WORDS = (
    # Grammar and counting
    "a about above according across after again against ahead all almost along already also an and another any "
    "apart approximately are around as aside at away back be been before below between both but by can completely "
    "do does don down during each either else enough even every extra few finally first for from further has have "
    "here how if immediately in inside instead into is it its just last least less like little ll lot may meanwhile "
    "more most much need next no not now occasionally of off often on once only onto optional or other out outside "
    "over per plus preferably quite re remaining rest s same second several should so some still such t than that "
    "the their them then there these they third this those though through throughout till to together too top total "
    "twice under until up very well when where which while whole will with without yet you your one two three four "
    "five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty half halves halfway "
    "quarter double couple dozen "
    # Measures
    "c celsius centimetre cm cup dash degree drop f fahrenheit fl g gallon gm gram handful hour inch kg knob l lb "
    "length liter litre min minute ml mm ounce overnight oz piece pinch pint portion pound quart size splash sprig "
    "tablespoon tbs tbsp teaspoon temperature time tsp day week amount bunch batch head stalk stick block package "
    "packet "
    # What a cook does
    "absorb add adjust allow arrange assemble bake baste beat become begin blanch blend blitz boil braise break "
    "bring broil brown brush bubble burn caramelise caramelize carve char check chill chop coat combine come "
    "continue cook cool core cover crack crimp crumble crush cut decorate deglaze desire dice dip discard dissolve "
    "divide dollop drain dredge dress drizzle dry dust eat enjoy evaporate fill finish fit flatten flip fluff fold "
    "form freeze fry garnish get give glaze go grate grease grill grind halve heat hold incorporate increase insert "
    "keep knead ladle lay layer leave let lift line look loosen lower make marinate mash measure melt mince mix "
    "move pack pat peel pick pierce pipe place poach pour preheat prepare press prevent prick process prove pull "
    "pulse puree purée push put reach reduce refrigerate reheat release remove repeat reserve return rinse rise "
    "roast roll rub saute sauté scatter scoop score scrape seal sear season separate serve set shake shape shred "
    "sieve sift simmer sit skim slice smash soak soften spoon spray spread sprinkle squeeze stand start steam steep "
    "stir store strain stuff swirl take taste tear thaw thicken tilt tip toast toss transfer trim try turn use wash "
    "whip whisk wilt wipe work wrap "
    # What with
    "bag baking base blender board bottom bowl casserole center centre colander container cutter dish dutch edge "
    "end fan film fire flame foil fork freezer fridge frying gas griddle hand hob hook jar knife lid machine mark "
    "microwave middle mixer mould mold muffin oven pan paper parchment pin plastic plate platter pot processor rack "
    "refrigerator rim room saucepan sheet side skewer skillet spatula stove surface thermometer tin tongs toothpick "
    "towel tray wire wok wooden "
    # How
    "airtight al big bite boneless careful clean clear coarse cold constant creamy crisp crispy dark deep dente "
    "done dried easy elastic electric equal fine firm flat fluffy fragrant free frequent fresh frozen full generous "
    "gentle golden good gradual ground hard heavy high hot large light long low lukewarm medium moist nonstick pale "
    "plain quick raw ready ripe rough round shallow short skinless slight slow small smooth soft sticky stiff sweet "
    "tender thick thin thorough tight translucent uncover unsalted virgin warm wet wide black green red white "
    "yellow "
    # Food
    "almond apple bacon ball banana basil batter bay bean beef berry bone bread breast broth butter cake caster "
    "carrot celery cheese chicken chili chilli chip chocolate chunk cinnamon clove cocoa coconut cookie coriander "
    "corn cream crumb crust cube cumin dough egg extract fat fillet fish flake flavor flavour flour fruit garlic "
    "ginger herb honey ice ingredient juice kosher leaf leaves lemon lentil lime liquid loaf lump meat milk mixture "
    "mushroom mustard noodle nut oat oil olive onion orange oregano paprika parsley pasta paste pastry peak pepper "
    "pork potato powder rice salad salt sauce sea seed skin soda soup soy spice stock strip sugar syrup thyme "
    "tomato vanilla vegetable vinegar water wedge wine yeast yogurt yolk zest "
)
_ENDING = lazy_pattern(r"(?<=..)(?:ies|ied|ily|es|ed|ing|ly|s|y)$")
_MOST_OTHERS = 3
_WORDS_PER_OTHER = 7
_LONGEST_WORD = 12
_ADDRESS = lazy_pattern(r"://|www\.|@|\w\.(?:com|net|org|io)\b")


class Kitchen:
    """Those words, and the names of the ingredients that a page shows."""

    def __init__(self, ingredients: Iterable[str] = ()) -> None:
        self._stems = set(map(_stem, {*_WORDS.split(), *names(" ".join(ingredients))}))

    def can_say(self, sentence: str) -> bool:
        """Any step has a few other words, but they are never the most of it."""
        count = len(names(sentence))
        return self._has_few_others(sentence, min(_MOST_OTHERS, count // 2, 1 + count // _WORDS_PER_OTHER))

    def can_name(self, ingredient: str) -> bool:
        """A short name may be in any language."""
        return self._has_few_others(ingredient, _MOST_OTHERS - (len(names(ingredient)) > _MOST_OTHERS))

    def _has_few_others(self, text: str, most: int) -> bool:
        others = [word for word in names(text) if _stem(word) not in self._stems]
        return len(others) <= most and sum(map(len, others)) <= _LONGEST_WORD * most and not _ADDRESS.search(text)


def _stem(word: str) -> str:
    """The same for `chop` and `chopped`, or `slice` and `slicing`."""
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word).removesuffix("e"))
