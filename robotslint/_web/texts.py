"""The page's own texts. They stand here so that one catalogue holds them and the engine's.

The build translates them for each language. Text in `backticks` is shown as code. The page fills
in the placeholders, which is why each is given itself as its value.
"""

from robotslint._core.limits import FILE_BYTES, MIB, SITEMAP_BYTES
from robotslint._core.messages import Message

_FRAME = {
    "title": Message("robotslint: write, check and compare robots.txt"),
    "headline": Message("Know what your robots.txt really does"),
    "tagline": Message(
        "Write, check and compare it here. It is read exactly as Google reads it, and never "
        "leaves your browser."
    ),
    "language": Message("Language"),
    "tasks": Message("What to do"),
    "share": Message("Copy a share link"),
    "shared": Message(
        "The link is copied. It holds the file's text, so anyone who has it can read it."
    ),
    "tooLongToShare": Message("This file is too long for a link. Download it and send it instead."),
    "brokenLink": Message("This share link is incomplete. Ask for it again, and copy all of it."),
    "openShared": Message("Open the shared file? It replaces the file that you have here."),
    "openSharedYes": Message("Open the shared file"),
    "reset": Message("Start afresh"),
    "resetQuestion": Message(
        "Start afresh? This deletes your file and your URLs from this browser."
    ),
    "cancel": Message("Cancel"),
    "close": Message("Close"),
    "undo": Message("Undo"),
    "redo": Message("Redo"),
    "copy": Message("Copy"),
    "copied": Message("It is copied to the clipboard."),
    "notCopied": Message(
        "The browser did not allow copying. Select the text and copy it yourself."
    ),
    "download": Message("Download"),
    "showMore": Message("Show more"),
    "showFewer": Message("Show fewer"),
    "line": Message("Line {line}", line="{line}"),
    "notSaved": Message("This browser cannot save your work. Download the file before you leave."),
    "offlineReady": Message("This page now works offline too."),
    "licences": Message("Licences"),
    "loading": Message("The checker is loading. You can start already."),
    "starting": Message("The checker is starting."),
    "waiting": Message("The answer appears here when the checker is ready."),
    "loadFailed": Message(
        "The checker could not be loaded. Check your connection and try again. If it still "
        "fails, use a current version of Chrome, Edge, Firefox or Safari. Your work is kept."
    ),
    "tryAgain": Message("Try again"),
    "crashed": Message("The checker failed, so there is no answer. Reload the page to try again."),
    "languageFailed": Message("This language could not be loaded. Reload the page to try again."),
}

_FILE = {
    "preview": Message("Your file"),
    "editor": Message("The text of your robots.txt"),
    "editorEmpty": Message("Paste your robots.txt here, or drop the file on this page."),
    "whereToPut": Message(
        "Put the file at the top of your site, so that it opens at "
        "`https://your-site/robots.txt`. Each subdomain needs its own."
    ),
    "formWaiting": Message(
        "Your changes in the form appear here when the checker is ready. Typing here before "
        "then discards them."
    ),
    "open": Message("Open a file"),
    "opened": Message("{file} is open.", file="{file}"),
    "unreadable": Message("{file} could not be read. Choose a file, not a folder.", file="{file}"),
    "dropHere": Message("Drop a robots.txt, or a CSV file of URLs"),
    "tooLarge": Message(
        "This file is larger than the limit of {mebibytes} MiB, so it was not opened.",
        mebibytes=FILE_BYTES // MIB,
    ),
    "checking": Message("Checking"),
    "notChecked": Message("Not checked"),
}

_WRITE = {
    "write": Message("Write"),
    "writeTitle": Message("Write a robots.txt"),
    "writeIntro": Message("Choose the crawlers, and the paths that they may or may not fetch."),
    "haveFile": Message("I already have a file"),
    "presets": Message("Start from a preset"),
    "presetUsed": Message("The preset has replaced the file."),
    "group": Message("Group {number}", number="{number}"),
    "addGroup": Message("Add a group"),
    "removeGroup": Message("Remove group {number}", number="{number}"),
    "groupHint": Message("A crawler that has a group of its own ignores the `*` group."),
    "crawlers": Message("Crawlers"),
    "crawlerNumber": Message("Crawler {number}", number="{number}"),
    "addCrawler": Message("Add a crawler or a category"),
    "otherCrawlers": Message("All crawlers without a group of their own"),
    "remove": Message("Remove {name}", name="{name}"),
    "rules": Message("Rules"),
    "ruleKind": Message("Kind of rule {number}", number="{number}"),
    "rulePath": Message("Path of rule {number}", number="{number}"),
    "removeRule": Message("Remove rule {number}", number="{number}"),
    "emptyPath": Message("Empty, so it matches nothing"),
    "addDisallow": Message("Block a path"),
    "addAllow": Message("Allow a path"),
    "pathHint": Message(
        "A path covers every URL that starts with it. `*` stands for any text, and `$` for the "
        "end of the URL."
    ),
    "sitemaps": Message("Sitemaps"),
    "sitemapHint": Message("A sitemap lists your pages for search engines. Give its full URL."),
    "sitemapNumber": Message("Sitemap {number}", number="{number}"),
    "addSitemap": Message("Add a sitemap"),
    "removeSitemap": Message("Remove sitemap {number}", number="{number}"),
    "otherLines": Message(
        "The form does not show comments and some other lines. They stay in the file."
    ),
    "otherFindings": Message("Findings in the rest of the file"),
}

_CHECK = {
    "check": Message("Check"),
    "checkTitle": Message("Check a robots.txt"),
    "checkIntro": Message(
        "Paste, open or drop your file. To get it, open `https://your-site/robots.txt` in a new "
        "tab and copy the text."
    ),
    "clear": Message("Clear the text and paste"),
    "cleared": Message("The text is cleared. Paste your file now."),
    "clean": Message("No mistakes were found in this text."),
    "cleanHint": Message(
        "Only the text was checked, not how your site serves it. Test your important URLs to "
        "see that the rules do what you mean."
    ),
    "emptyFile": Message("The file is empty, so crawlers may fetch everything."),
    "safeFix": Message("This fix changes nothing for crawlers."),
    "unsafeFix": Message("This fix may change what crawlers can fetch."),
    "fixAll": Message("Apply all safe fixes"),
    "fixed": Message("The fix is applied."),
}

_TEST = {
    "test": Message("Test URLs"),
    "testTitle": Message("May a crawler fetch this URL?"),
    "testIntro": Message(
        "Type or paste URLs, or drop a CSV file from Search Console, an analytics tool or a "
        "site crawler."
    ),
    "urls": Message("URLs or paths, one on each line"),
    "crawler": Message("Crawler or category"),
    "openList": Message("Open a CSV file"),
    "listTooLarge": Message(
        "This list is larger than the limit of {mebibytes} MiB. Use the command line for it.",
        mebibytes=SITEMAP_BYTES // MIB,
    ),
    "urlColumn": Message("Column of URLs"),
    "weightColumn": Message("Column of clicks or views"),
    "columnHint": Message("Give a column's name, or its number."),
    "onlyBlocked": Message("Show only blocked URLs"),
    "allowed": Message("Allowed"),
    "blocked": Message("Blocked"),
    "partly_blocked": Message("Partly blocked"),
    "not_proved": Message("Not proved"),
    "blockedMeans": Message(
        "Disallow does not remove a page from search, and does not protect it. To remove a "
        "page, allow it and mark it `noindex`. To protect it, require a password."
    ),
    "accessTitle": Message("What each crawler may fetch"),
    "crawlerColumn": Message("Crawler"),
    "wholeSite": Message("The whole site"),
}

_COMPARE = {
    "compare": Message("Compare"),
    "compareTitle": Message("What does your edit change?"),
    "compareIntro": Message("The comparison covers every possible URL and every crawler."),
    "compareWith": Message("Compare your file with"),
    "firstOpened": Message("The file as first opened"),
    "anotherVersion": Message("Another version"),
    "earlierText": Message("The text of the earlier version"),
    "pasteEarlier": Message("Paste the earlier version here, such as the one on your site now."),
    "sameText": Message("The two texts are the same. Edit your file to see what changes."),
}

_REPOSITORY = {
    "repository": Message("Automate"),
    "repositoryTitle": Message("Take it to a repository"),
    "repositoryIntro": Message(
        "If your site is kept in git, robotslint can check each commit, and stop one that "
        "blocks a page that matters."
    ),
    "stepFile": Message("Save the file"),
    "stepFileText": Message(
        "Put `robots.txt` in the folder that your site publishes as it is, often `public/` or "
        "`static/`."
    ),
    "downloadNamed": Message("Download {file}", file="{file}"),
    "stepExpect": Message("Keep the URLs that you tested"),
    "stepExpectText": Message(
        "Put `robots.expect` at the top of the repository. The check fails when one of these "
        "answers changes."
    ),
    "stepExpectEmpty": Message("You have not tested any URL yet."),
    "stepHook": Message("Add the hook"),
    "stepHookText": Message(
        "Add this entry to `.pre-commit-config.yaml`, then run `pre-commit install`."
    ),
    "copyHook": Message("Copy the hook entry"),
}

_GUIDE = {
    "guide": Message("Common questions"),
    "whatQuestion": Message("What does robots.txt do?"),
    "whatAnswer": Message(
        "It tells crawlers which URLs of your site they may fetch. Each crawler follows the "
        "groups that name it, or else the `*` group. Whatever no rule blocks is allowed. The "
        "file is a request: search engines obey it, but nothing forces a crawler to."
    ),
    "matchQuestion": Message("Which rule wins when several match?"),
    "matchAnswer": Message(
        "The rule with the longest path wins, wherever it stands in the group. With "
        "`Disallow: /shop/` and `Allow: /shop/help`, the page `/shop/help` is allowed. If an "
        "Allow and a Disallow are equally long, the Allow wins. Letter case matters in paths."
    ),
    "listedQuestion": Message("Why is a blocked page still listed in search?"),
    "listedAnswer": Message(
        "Disallow stops a crawler from reading a page, but a search engine can still list the "
        "URL if other pages link to it. To remove the page, let crawlers fetch it and mark it "
        "`noindex`. To keep it private, require a password, because anyone can read your "
        "robots.txt."
    ),
    "privacyQuestion": Message("What is sent anywhere?"),
    "privacyAnswer": Message(
        "Nothing. The checker runs in your browser, and your work is saved only there. A share "
        "link holds the text after its `#`, which browsers do not send to a server. After one "
        "visit, the page works offline."
    ),
}

TEXTS = {**_FRAME, **_FILE, **_WRITE, **_CHECK, **_TEST, **_COMPARE, **_REPOSITORY, **_GUIDE}

CATEGORY_NAMES = {
    "search": Message("Search engines"),
    "ai-training": Message("AI training"),
    "ai-search": Message("AI search"),
    "ai-user": Message("AI assistants"),
    "ads": Message("Advertising"),
    "seo": Message("SEO tools"),
    "social": Message("Social link previews"),
    "archive": Message("Web archives"),
    "other": Message("Other crawlers"),
}
