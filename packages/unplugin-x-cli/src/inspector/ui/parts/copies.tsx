import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { CallRecord } from '../../protocol.js'
import { Text } from './text.js'

/** Each button copies the call in one form, and shows what it copied. */
export function Copies({ copies }: Pick<CallRecord, 'copies'>): JSX.Element {
  const [copied, setCopied] = useState<{ text: string; said: string }>()
  const copy = (text: string): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopied({ text, said: 'Copied.' }),
      () => setCopied({ text, said: 'The browser refused the clipboard. Select the text below.' }),
    )
  return (
    <>
      <div class="actions copies">
        <small>Copy as</small>
        {copies.map(({ label, text }) => (
          <button key={label} type="button" onClick={() => copy(text)}>
            {label}
          </button>
        ))}
        <small aria-live="polite">{copied?.said}</small>
      </div>
      {copied && <Text label="Copied" text={copied.text} />}
    </>
  )
}
