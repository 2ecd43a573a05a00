"""Words that give away boilerplate, by kind, in the web's commonest languages.

The training pages are mostly English and German. Grouping words lets what was learned about "subscribe" carry over
to "suscríbete". The model alone decides what a cue is worth, and a language that is not listed does without.
"""

import numpy as np

from fetchwell.convert.html.content.arrays import Bytes
from fetchwell.convert.html.content.tokens import SLOTS, word_tokens

_WORDS = {
    "subscription": """subscribe subscription newsletter inbox signup paywall donate donation patreon abonnieren abo
        abonnement spenden abonnez infolettre suscríbete suscribirse suscripción boletín assine iscriviti abbonati
        abonneer nieuwsbrief subskrypcji prenumerata подписаться подпишитесь рассылка اشترك""",
    "onward": """related recommended trending popular previous next read also more similar weiterlesen lesen lesetipp
        mehr weitere ähnliche siehe interessieren meistgelesen lire lisez aussi savoir lea lee leer también interesar
        relacionadas vea leia também veja leggi anche correlati lees czytaj zobacz również читайте также подробнее
        اقرأ أيضا""",
    "credit": """photo photograph image images credit getty reuters afp dpa shutterstock unsplash courtesy screenshot
        source foto fotos bild quelle abbildung imago crédit imagen fuente fonte fot zdjęcie źródło фото источник""",
    "legal": """copyright reserved privacy cookie cookies terms disclaimer disclosure affiliate commission trademark
        consent javascript browser datenschutz impressum vorbehalten einwilligung confidentialité réservés privacidad
        reservados riservati prywatności zastrzeżone конфиденциальности защищены محفوظة""",
    "sharing": """share facebook twitter instagram linkedin pinterest whatsapp telegram youtube tiktok follow tweet
        teilen folgen partager suivez compartir síguenos compartilhe condividi delen udostępnij поделиться شارك""",
    "discussion": """comment comments reply replies says wrote quote joined posts kommentar antworten schrieb répondre
        comentarios responder reacties komentarze odpowiedz комментарии ответить تعليق""",
    "shopping": """cart basket checkout shipping delivery returns wishlist stock sale buy price compare warenkorb
        versand kaufen bestellen panier livraison carrito envío comprar carrello koszyka корзину купить""",
    "account": """login log sign register password account anmelden registrieren passwort connexion sesión accedi
        inloggen zaloguj войти регистрация""",
    "byline": """posted published updated author editor writer reporter correspondent journalist tags tagged category
        categories filed min minutes veröffentlicht aktualisiert autor autorin redakteur schlagwörter kategorie
        lesezeit publié auteur publicado actualizado etiquetas pubblicato опубликовано автор""",
    "contact": """contact email mail phone tel fax call click tap download app kontakt telefon klicken hier
        contacto contato clic cliquez clicca kliknij контакты нажмите""",
    "advertising": """advertisement advertising sponsored ad ads anzeige werbung publicité publicidad pubblicità
        advertentie reklama реклама إعلان""",
    "speech": """said told he she his her they sagte sagt er seine dit déclaré dijo señaló disse detto zei
        powiedział заявил сказал قال""",
    "appeal": """you your our us we please du dein deine dich dir euch unser unsere unseren uns wir bitte vous votre
        notre nos nous tu tus nuestro nuestra nosso nossa nostro onze naszego nasz вы ваш наш""",
}
CUE_KINDS = tuple(_WORDS)


def _by_slot() -> Bytes:
    table = np.zeros(SLOTS, np.uint8)
    words = word_tokens(list(_WORDS.values()))[0]
    table[words.slot] = words.owner + 1
    return table


CUES = _by_slot()
"""The kind of cue that each word is, counted from 1, or 0."""
