approved(p3). approved(p4). approved(p5). approved(p10).
approved(p11). approved(p12). approved(p14). approved(p15).
approved(p24). approved(p26). approved(p27). approved(p29).
approved(p30). approved(p31). approved(p35). approved(p36).
approved(p38). approved(p39). approved(p40). approved(p41).
approved(p43). approved(p44). approved(p45). approved(p46).
approved(p47). approved(p48). approved(p50). approved(p53).
approved(p56). approved(p57). approved(p58). approved(p61).
approved(p62). approved(p64). approved(p65). approved(p67).
approved(p68). approved(p69). approved(p71). approved(p74).
approved(p75). approved(p79). approved(p80).
