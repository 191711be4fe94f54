import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { CallRecord } from '../../protocol.js'
import { words } from '../state/language.js'
import { Text } from './text.js'

/** Each button copies the call in one form, and shows what it copied. */
export function Copies({ copies }: Pick<CallRecord, 'copies'>): JSX.Element {
  const [copied, setCopied] = useState<{ text: string; said: string }>()
  const copy = (text: string): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopied({ text, said: words.copied }),
      () => setCopied({ text, said: words.clipboardRefused }),
    )
  return (
    <>
      <div class="actions copies">
        <small>{words.copyAs}</small>
        {copies.map(({ label, text }) => (
          <button key={label} type="button" onClick={() => copy(text)}>
            {words.copyForms[label]}
          </button>
        ))}
        <small aria-live="polite">{copied?.said}</small>
      </div>
      {copied && <Text label={words.copiedText} text={copied.text} />}
    </>
  )
}
