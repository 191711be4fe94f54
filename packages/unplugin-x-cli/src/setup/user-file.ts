import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import { InputError } from '@x-cli/util'
import { writeFileSync } from 'atomically'

const BOM = '\uFEFF'

/** A user's text file, to be edited in place: its byte order mark, mode and symlink stay. A missing one is empty. */
export function openUserFile(file: string): { text: string; save(text: string): void } {
  const bytes = fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0)
  if (!isUtf8(bytes)) throw new InputError(`${file} is not UTF-8. Save it as UTF-8. Nothing was changed.`)
  const whole = bytes.toString()
  const mark = whole.startsWith(BOM) ? BOM : ''
  return {
    text: whole.slice(mark.length),
    save(text) {
      writeFileSync(file, mark + text)
    },
  }
}
