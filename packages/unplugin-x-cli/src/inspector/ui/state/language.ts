import type { Lang } from '@x-cli/ir'
import { WORDS } from '../../words/index.js'

/** The texts in the language of the skill that is shown. Read them while drawing, since it can change. */
export let words = WORDS[document.documentElement.lang as Lang]

export function setLanguage(lang: Lang): void {
  if (words === WORDS[lang]) return
  words = WORDS[lang]
  document.documentElement.lang = lang
  document.title = words.title
}
