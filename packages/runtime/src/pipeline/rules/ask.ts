import type { Lang } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { Elicit } from '../../core/elicitation.js'
import type { Arguments } from '../../core/types.js'

interface Question {
  lang: Lang
  /** What is to be run. A script has no title. */
  title?: string
  /** Its arguments, or its plan as a table. */
  shown: Arguments | string
  /** What it may call, as often as it likes. */
  calls: string[]
  /** How many writes the run has made, where the question is whether it may go on. */
  written?: number
  key?: string
}

const WORDS = {
  en: {
    run: 'The agent wants to run',
    script: 'a script',
    calls: 'It may call these any number of times:',
    goOn: (count: number) => `It has made ${count} writes. If you allow this one, it goes on without asking again.`,
    allow: 'Allow',
  },
  zh: {
    run: '智能体请求运行',
    script: '一段脚本',
    calls: '它可以任意多次调用：',
    goOn: (count: number) => `它已写入 ${count} 次。若允许本次，它将继续运行，不再询问。`,
    allow: '允许',
  },
} satisfies Record<Lang, unknown>

/** They could reorder or hide what the user reads. */
const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu
const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`

export const escapeInvisible = (text: string): string => text.replace(INVISIBLE, escaped)

/** Undefined where the client cannot ask. */
export async function askUser(
  { lang, title, shown, calls, written, key }: Question,
  elicit: Elicit | undefined,
): Promise<'yes' | 'no' | undefined> {
  if (!elicit) return undefined
  const words = WORDS[lang]
  // The agent wrote the last part, so it comes after all that the user must not miss.
  const paragraphs = [
    `${words.run} ${title ?? words.script}`,
    written !== undefined && words.goOn(written),
    calls.length > 0 && [words.calls, ...calls.map((call) => `- ${call}`)].join('\n'),
    typeof shown === 'string'
      ? shown
      : Object.entries(shown)
          .map(([name, value]) => `${name}: ${stringifyJson(value)}`)
          .join('\n'),
  ]
  const answer = await elicit({
    message: escapeInvisible(paragraphs.filter(Boolean).join('\n\n')),
    ...(key && { key }),
    // A host may accept a form without fields by itself.
    requestedSchema: {
      type: 'object',
      properties: { confirm: { type: 'boolean', title: words.allow } },
      required: ['confirm'],
    },
  })
  return answer && (answer.action === 'accept' && answer.content?.confirm === true ? 'yes' : 'no')
}
