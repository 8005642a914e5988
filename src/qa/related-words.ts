// English words that a question uses where a table usually has another. They are near synonyms, so a match weighs
// less than the word itself or a caller's synonym. The vocabulary of a special field belongs in `synonyms`.

export const RELATED_WORDS: string[][] = `country, nation, nationality
movie, film
song, track, single
game, match, opponent
medal, gold
winner, win, champion
city, town, location
venue, site, stadium
position, place, rank, finish
time, duration, length
tall, height
heavy, weigh, weight
old, young, age
day, date
people, population, inhabitants, residents
employees, staff, workers, personnel
author, writer, written
attendees, attendance, crowd
salary, wage, compensation
spend, spent, expense, cost, expenditure
pay, paid, payment
revenue, sales, turnover
sell, sold, sale
profit, earnings, income
buy, bought, purchase, repurchase
stock, share
consume, consumption
low, lowest, minimum, min
high, highest, maximum, max
Q1, first quarter
Q2, second quarter
Q3, third quarter
Q4, fourth quarter`
  .split('\n')
  .map((line) => line.split(', '))
