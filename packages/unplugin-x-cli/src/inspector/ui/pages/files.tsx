import type { JSX } from 'preact'
import type { FileRow, View } from '../../protocol.js'
import { Pane } from '../parts/pane.js'
import { type Choice, Picker } from '../parts/picker.js'
import { costOf, Notice, Text } from '../parts/text.js'
import { words } from '../state/language.js'
import { hrefOf } from '../state/place.js'
import { useResource, withQuery } from '../state/server.js'
import { currentVisit } from '../state/visits.js'

const nameOf = ({ format, path }: FileRow): string => `${format}/${path}`

export function FilesPage({ skill }: { skill: string }): JSX.Element {
  const { place, query } = currentVisit()
  const { data: files, error } = useResource<FileRow[]>(withQuery('files', { skill }))
  const name = place.file ?? (files?.[0] && nameOf(files[0]))
  const { data: view, error: lost } = useResource<View>(name && withQuery('file', { skill, name }))
  const choiceOf = (file: FileRow): Choice => ({
    href: hrefOf({ page: 'files', skill, file: nameOf(file) }),
    group: file.path.includes('/') ? words.pagesOfFormat(file.format) : file.format,
    title: nameOf(file),
    content: (
      <>
        <span class="verb">{(file.bytes / 1000).toFixed(file.bytes < 100_000 ? 1 : 0)} kB</span>{' '}
        <code>{file.path}</code>
      </>
    ),
  })
  return (
    <div class="split">
      <Picker
        label={words.filterFiles}
        items={(files ?? []).filter((file) => nameOf(file).toLowerCase().includes(query.trim().toLowerCase()))}
        choiceOf={choiceOf}
        isCurrent={(file) => nameOf(file) === name}
        isLoading={!files && !error}
        error={error}
      />
      <Pane isReady={view !== undefined}>
        {lost && <Notice title={words.fileNotShown} text={lost} skill={skill} />}
        {view && (
          <>
            <h1 class="file">
              <code>{view.label}</code> <span class="chip">{costOf(view)}</span>
            </h1>
            <Text {...view} />
          </>
        )}
      </Pane>
    </div>
  )
}
