import { useEffect, useState } from 'preact/hooks'

/** Where the user is. It lies in the URL's fragment, so links, reloads and the back button work. */
export interface Place {
  page?: string
  skill?: string
  tool?: string
  /** JSON: the texts that a relate fills the form with. */
  fill?: string
  file?: string
}

export function hrefOf(place: Place): string {
  const given = Object.entries(place).filter(([, value]) => value !== undefined)
  return `#${new URLSearchParams(given)}`
}

const currentPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)))

export function usePlace(): Place {
  const [place, setPlace] = useState(currentPlace)
  useEffect(() => {
    const follow = (): void => setPlace(currentPlace())
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])
  return place
}
