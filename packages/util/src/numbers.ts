/** A whole number with commas. `toLocaleString` would load locale data, which is slow beside a small build. */
export const withCommas = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ',')
