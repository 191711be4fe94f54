import type { JSX } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import type { ChangeRow, ChangeTable } from '../../protocol.js'
import { words } from '../state/language.js'

const PAGE_SIZE = 100
const MARKS = ['changed', 'unknown', 'unusual', 'final'] as const

interface Subset {
  label: string
  mark?: string
  rows: ChangeRow[]
}

/** Records with their old and new values. The marked ones come first, so that a long plan cannot bury them. */
export function ChangeTableView({ table }: { table: ChangeTable }): JSX.Element {
  const [{ chosen, query, limit }, setView] = useState({ chosen: 0, query: '', limit: PAGE_SIZE })
  const subsets = useMemo(() => listSubsets(table.rows), [table, words])
  const rows = useMemo(() => {
    const terms = query.toLowerCase().split(/\s+/)
    return (subsets[chosen]?.rows ?? []).filter((row) => {
      const text = [row.tool, row.record, ...row.fields.flatMap(Object.values)].join(' ').toLowerCase()
      return terms.every((term) => text.includes(term))
    })
  }, [subsets, chosen, query])
  // Each key that is typed anywhere draws the page again.
  const body = useMemo(() => rows.slice(0, limit).map((row) => <Row key={row.number} row={row} />), [rows, limit])
  return (
    <div class="changes">
      {table.incomplete !== undefined && (
        <p class="warning">
          <b>{words.incompletePlan}</b> {table.incomplete}
        </p>
      )}
      {table.sentAsReads && <p class="warning">{words.sentAsReads(table.sentAsReads)}</p>}
      {table.rows.length === 0 ? (
        <p>{words.noChanges}</p>
      ) : (
        <>
          <div class="subsets">
            {subsets.map(({ label, mark, rows: { length } }, at) => (
              <button
                key={at}
                type="button"
                class={mark}
                aria-pressed={at === chosen}
                onClick={() => setView({ chosen: at, query, limit: PAGE_SIZE })}
              >
                {label} <b>{length.toLocaleString('en')}</b>
              </button>
            ))}
            {table.rows.length > 1 && (
              <input
                type="search"
                aria-label={words.filterChanges}
                placeholder={words.filterChanges}
                value={query}
                onInput={({ currentTarget }) => setView({ chosen, query: currentTarget.value, limit: PAGE_SIZE })}
              />
            )}
          </div>
          <div class="rows">
            <table aria-label={words.changes}>
              <thead>
                <tr>
                  {words.changeColumns.map((name) => (
                    <th key={name}>{name}</th>
                  ))}
                </tr>
              </thead>
              {body}
            </table>
            {rows.length > limit && (
              <button type="button" onClick={() => setView({ chosen, query, limit: limit + 5 * PAGE_SIZE })}>
                {words.showMore((rows.length - limit).toLocaleString('en'))}
              </button>
            )}
          </div>
          {rows.length < table.rows.length && (
            <small aria-live="polite">{words.filtered(rows.length, table.rows.length)}</small>
          )}
        </>
      )}
    </div>
  )
}

function listSubsets(given: ChangeRow[]): Subset[] {
  const rank = ({ marks }: ChangeRow): number => Math.min(MARKS.length, ...marks.map((mark) => MARKS.indexOf(mark)))
  const rows = given.toSorted((a, b) => rank(a) - rank(b))
  const tools = [...new Set(given.map(({ tool }) => tool))]
  return [
    { label: words.allChanges, rows },
    ...(tools.length > 1 ? tools : []).map((label) => ({ label, rows: rows.filter(({ tool }) => tool === label) })),
    ...MARKS.map((mark) => ({
      label: words.changeMarks[mark],
      mark,
      rows: rows.filter(({ marks }) => marks.includes(mark)),
    })),
  ].filter((subset) => subset.rows.length > 0)
}

function Row({ row: { number, tool, record, fields, marks, reason } }: { row: ChangeRow }): JSX.Element {
  const lines: ChangeRow['fields'] = fields.length > 0 ? fields : [{ name: '' }]
  return (
    <tbody>
      {lines.map(({ name, before, after, removal }, at) => (
        <tr key={name}>
          {at === 0 && (
            <>
              <td rowSpan={lines.length}>{number}</td>
              <th scope="rowgroup" rowSpan={lines.length}>
                <b>{tool}</b> {record}{' '}
                {marks.map((mark) => (
                  <span key={mark} class={`chip ${mark}`}>
                    {words.changeMarks[mark]}
                  </span>
                ))}
                {reason && <small>{reason}</small>}
              </th>
            </>
          )}
          <td>{name}</td>
          <td>{before === undefined ? <span class="dim">—</span> : <del>{before}</del>}</td>
          <td>
            {removal && <em>{words.removals[removal]}</em>}
            {!removal && (after === undefined ? <span class="dim">—</span> : <ins>{after}</ins>)}
          </td>
        </tr>
      ))}
    </tbody>
  )
}
