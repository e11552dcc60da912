import pytest

from transport.bundle import bundle

SOURCES = {
    "js/main.js": 'import { twice as double, log } from "./a/maths.js";\nimport "./a/last.js";\n'
    "const half = 21;\nwindow.result = [double(half), ...log];\n",
    "js/a/maths.js": 'import {\n  Two,\n} from "../two.js";\nconst half = 0.5;\n'
    "export const log = [half];\nexport function twice(n) {\n  return n * new Two().value;\n}\n",
    "js/a/last.js": 'import { log } from "./maths.js";\nlog.push("once");\n'
    'export const later = () => import("../../vendor/x.js");\n',
    "js/two.js": "export class Two {\n  value = 2;\n}\n",
}


@pytest.mark.browser
def test_modules_keep_their_own_names_and_run_once_in_order(run_js):
    script = bundle("js/main.js", SOURCES.__getitem__)
    assert run_js(f"() => {{ {script}; return window.result; }}") == [42, 0.5, "once"]
    assert 'import("../vendor/x.js")' in script


@pytest.mark.browser
def test_comments_are_left_out_and_what_only_looks_like_one_is_kept(run_js):
    source = """/** Unsent. */
/**
 * Unsent, with a stray ` and **stars**.
 */
const texts = [
  // Unsent.
  /** @type {string} */ ("a // b"), /* beside code */
  "/* c */",
  `d ${`, e  f`}`,
];
window.result = texts;
"""
    script = bundle("main.js", lambda _: source)
    assert "Unsent" not in script
    assert run_js(f"() => {{ {script}; return window.result; }}") == [
        "a // b",
        "/* c */",
        "d , e  f",
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("export let Two = 2;", "js/two.js cannot be bundled: export let"),
        ("export default 2;", "export default"),
        ('export { Two } from "./main.js";', "export { Two }"),
        ('import * as all from "./main.js";', r"import \* as all"),
        ("export const Two = import.meta.url;", "import.meta"),
        ("export const Two = await 2;", "await 2"),
        ("export const Two = `a\n// b\n`;", "a template literal spans lines: export const Two"),
        ("export const One = 1, Two = 2;", "js/two.js does not export {'Two'}"),
        ('import "./main.js";\nexport class Two {}', "cycle"),
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused(source, words):
    with pytest.raises(ValueError, match=words):
        bundle("js/main.js", {**SOURCES, "js/two.js": source}.__getitem__)
