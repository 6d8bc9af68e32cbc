module toadant

go 1.18
