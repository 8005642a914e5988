// Aggregates that the benchmarks and the audits share.

export const sumValues = (values: number[]): number => values.reduce((total, value) => total + value, 0)
export const computeGeometricMean = (values: number[]): number =>
  Math.exp(sumValues(values.map(Math.log)) / values.length)
