import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { FileRow, View } from '../protocol.js'
import { useApi, withQuery } from './api.js'
import { Picker } from './picker.js'
import { hrefOf, type Place } from './place.js'
import { costOf, Text } from './views.js'

const nameOf = ({ format, path }: FileRow): string => `${format}/${path}`

export function FilesPage({ skill, place, revision }: { skill: string; place: Place; revision: number }): JSX.Element {
  const [query, setQuery] = useState('')
  const files = useApi<FileRow[]>(withQuery('files', { skill }), revision).data ?? []
  const open = files.find((file) => nameOf(file) === place.file) ?? files[0]
  const { data: view, error } = useApi<View>(
    open && withQuery('file', { skill, format: open.format, path: open.path }),
    revision,
  )
  const choices = files
    .filter((file) => nameOf(file).toLowerCase().includes(query.trim().toLowerCase()))
    .map((file) => ({
      href: hrefOf({ page: 'files', skill: place.skill, file: nameOf(file) }),
      group: file.path.includes('/') ? `${file.format} pages` : file.format,
      current: file === open,
      content: (
        <>
          <span class="verb">{(file.bytes / 1000).toFixed(file.bytes < 100_000 ? 1 : 0)} kB</span>{' '}
          <code>{file.path}</code>
        </>
      ),
    }))
  return (
    <div class="split">
      <Picker label="Filter files" query={query} onQuery={setQuery} choices={choices} />
      <main class="file">
        {error && <p class="empty">{error}</p>}
        {view && (
          <>
            <h1>
              <code>{view.label}</code> <span class="chip">{costOf(view)}</span>
            </h1>
            <Text {...view} />
          </>
        )}
      </main>
    </div>
  )
}
