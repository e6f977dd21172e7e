"""Rules and referees. Pure: no clock, thread, camera or database."""
