"""How Chromium is started: with no window, no route but its tabs' gateways, and no errands of its own."""

from fetchwell.core.limits import MB, RENDER_HEAP_BYTES
from fetchwell.engine.browser import gateway

_FEATURES_OFF = (
    # They call home, or announce us on the local network.
    "AimEnabled",
    "AutofillServerCommunication",
    "MediaRouter",
    "msEdgeUpdateLaunchServicesPreferredVersion",
    "msForceBrowserSignIn",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
    "WebRtcHideLocalIpsWithMdns",
    # They load pages other than the one asked for.
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "Prerender2",
    # They start processes that a page used once never needs, which doubles the cost of opening it.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    # They get in the way of a page that is driven and not shown.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
)
FLAGS = (
    "--headless",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-search-engine-choice-screen",
    # On Windows it would start anew, without our pipes.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    # None of the machine's keys, extensions, experiments, updates or reports.
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-edgeupdater",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-sync",
    "--disable-updater-scheduler",
    "--metrics-recording-only",
    "--no-service-autorun",
    # A page that nobody sees runs as if it were in front, on a desktop with a mouse.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-hang-monitor",
    "--disable-prompt-on-repost",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    "--hide-scrollbars",
    "--mute-audio",
    # No way out but a gateway.
    f"--host-resolver-rules=MAP {gateway.HOST} 127.0.0.1, MAP * ~NOTFOUND",  # * takes in literal addresses too
    "--proxy-server=http://nowhere.invalid",  # for all that is not a tab
    "--proxy-bypass-list=<-loopback>",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",  # the headless shell's name for it
    "--block-new-web-contents",  # the headless shell has no pop-up blocker
    # Little work and little memory.
    "--disable-dev-shm-usage",  # a container's is too small
    "--log-level=2",  # errors only, so that a page's console cannot fill the disk
    "--disable-remote-fonts",
    "--window-size=1,1",
    "--disable-gpu",
    "--disable-software-rasterizer",
    f"--js-flags=--max-old-space-size={RENDER_HEAP_BYTES // MB}",
    f"--disable-features={','.join(_FEATURES_OFF)}",
)
