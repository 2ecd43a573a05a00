"""Words that give away boilerplate, by kind, in the web's commonest languages.

Most training pages are in English. Grouping words lets what was learned about "subscribe" carry over
to "suscríbete". The model alone decides what a cue is worth, and a language that is not listed does without.
"""

import numpy as np

from fetchwell.convert.html.content.arrays import Bytes, Ints
from fetchwell.convert.html.content.layout import BlockLayout
from fetchwell.convert.html.content.tokens import SLOTS, word_tokens

_WORDS = {
    "subscription": """subscribe subscription newsletter inbox signup paywall donate donation patreon abonnieren abo
        abonnement spenden abonnez infolettre suscríbete suscribirse suscripción boletín assine iscriviti abbonati
        abonneer nieuwsbrief subskrypcji prenumerata подписаться подпишитесь рассылка اشترك 订阅 訂閱 会员 捐赠 購読
        구독 συνδρομή εγγραφείτε abone prenumerera""",
    "onward": """related recommended trending popular previous next read also more similar weiterlesen lesen lesetipp
        mehr weitere ähnliche siehe interessieren meistgelesen lire lisez aussi savoir lea lee leer también interesar
        relacionadas vea leia também veja leggi anche correlati lees czytaj zobacz również читайте также подробнее اقرأ
        أيضا 相关 相關 推荐 推薦 热门 熱門 排行 上一 下一 更多 阅读 最新 精彩 猜你 関連 人気 관련 인기 διαβάστε επίσης
        σχετικά περισσότερα δημοφιλή więcej polecamy najnowsze podobne похожие теме новости популярное далее ilgili
        devamı""",
    "credit": """photo photograph image images credit getty reuters afp dpa shutterstock unsplash courtesy screenshot
        source foto fotos bild quelle abbildung imago crédit imagen fuente fonte fot zdjęcie źródło фото источник 来源
        來源 图片 圖片 摄影 供图 写真 画像 사진 πηγή φωτογραφία kaynak""",
    "legal": """privacy terms policy disclaimer disclosure affiliate commission javascript browser datenschutz impressum
        confidentialité privacidad prywatności regulamin конфиденциальности материалов свидетельство όροι απορρήτου
        声明 聲明 隐私 隱私 许可""",
    "cookies": """cookie cookies tracking trackers ciasteczka ciasteczek куки çerez çerezler クッキー 쿠키""",
    "consent": """consent accept accepting agree allow reject decline preferences settings necessary withdraw
        einwilligung zustimmen zustimmung akzeptieren einverstanden ablehnen einstellungen consentement accepter refuser
        consentimiento aceptar rechazar aceitar accetta consenso toestemming accepteren zgoda zgodę akceptuję согласие
        соглашаетесь принять αποδοχή συναίνεση kabul 同意 接受 拒绝 동의""",
    "rights": """copyright copyrights reserved rights trademark trademarks redistributed reproduction reproduced
        permission registered liability vorbehalten urheberrecht nachdruck réservés droits reservados derechos direitos
        riservati diritti voorbehouden zastrzeżone защищены права перепечатка δικαιώματα saklıdır محفوظة 版权 版權 转载
        轉載 免责 备案 侵权 著作 転載 무단 저작""",
    "sharing": """share facebook twitter instagram linkedin pinterest whatsapp telegram youtube tiktok follow tweet
        teilen folgen partager suivez compartir síguenos compartilhe condividi delen udostępnij поделиться شارك 分享
        微信 微博 关注 收藏 扫码 打印 点赞 共有 공유 μοιραστείτε εκτύπωση drukuj вконтакте paylaş""",
    "discussion": """comment comments reply replies says wrote quote joined posts kommentar antworten schrieb répondre
        comentarios responder reacties komentarze odpowiedz комментарии ответить تعليق 评论 評論 回复 回覆 留言 发表
        楼主 帖子 积分 引用 返信 댓글 σχόλια σχόλιο komentarz napisał цитата сообщений yorum""",
    "shopping": """cart basket checkout shipping delivery returns wishlist stock sale buy price compare warenkorb
        versand kaufen bestellen panier livraison carrito envío comprar carrello koszyka корзину купить 购物 购买 购车
        库存 配送 購入 구매 καλάθι sepete""",
    "account": """login log sign register password account anmelden registrieren passwort connexion sesión accedi
        inloggen zaloguj войти регистрация 登录 登錄 登入 注册 註冊 密码 账号 로그 σύνδεση κωδικός hasło пароль
        giriş""",
    "byline": """posted published updated author editor writer reporter correspondent journalist tags tagged category
        categories filed min minutes veröffentlicht aktualisiert autor autorin redakteur schlagwörter kategorie lesezeit
        publié auteur publicado actualizado etiquetas pubblicato опубликовано автор 编辑 編輯 责编 作者 发布 發布 标签
        浏览 字号 日期 更新 입력 δημοσίευση ετικέτες tagi теги yazar""",
    "contact": """contact email mail phone tel fax call click tap download app kontakt telefon klicken hier contacto
        contato clic cliquez clicca kliknij контакты нажмите 联系 聯絡 电话 電話 邮箱 地址 邮编 传真 点击 下载 客户
        επικοινωνία телефон iletişim""",
    "advertising": """advertisement advertising sponsored ad ads anzeige werbung publicité publicidad pubblicità
        advertentie reklama реклама إعلان 广告 廣告 推广 広告 광고 διαφήμιση reklam annons annonse""",
    "speech": """said told he she his her they sagte sagt er seine dit déclaré dijo señaló disse detto zei powiedział
        заявил сказал قال 表示 认为 指出 介绍 报道 말했 밝혔 δήλωσε είπε ανέφερε mówi dodał сообщил отметил словам
        dedi""",
    "appeal": """you your our us we please du dein deine dich dir euch unser unsere unseren uns wir bitte vous votre
        notre nos nous tu tus nuestro nuestra nosso nossa nostro onze naszego nasz вы ваш наш 我们 我們 您的 欢迎 σας
        μας twój""",
}
CUE_KINDS = tuple(_WORDS)


def _by_slot() -> Bytes:
    table = np.zeros(SLOTS, np.uint8)
    kinds = {word: kind for kind, words in enumerate(_WORDS.values(), 1) for word in words.split()}
    tokens = word_tokens(list(kinds))[0]
    table[tokens.slot[tokens.owner.searchsorted(range(len(kinds)))]] = list(kinds.values())  # each word's first token
    return table


CUES = _by_slot()
"""The kind of cue that each word is, counted from 1, or 0."""


def count_cues(layout: BlockLayout) -> Ints:
    """As (kind, block)."""
    kinds = CUES[layout.words.slot]
    found = kinds.astype(np.bool_).nonzero()[0]
    cells = kinds.take(found) * np.intp(layout.size) + layout.words.owner.take(found)
    return (
        np.bincount(cells, minlength=(len(CUE_KINDS) + 1) * layout.size).astype(np.int32).reshape(-1, layout.size)[1:]
    )


def cue_row(kind: str) -> int:
    return CUE_KINDS.index(kind)
