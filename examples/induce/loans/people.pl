income(p1, 45). income(p2, 53). income(p3, 28). income(p4, 65).
income(p5, 76). income(p6, 34). income(p7, 26). income(p8, 23).
income(p9, 17). income(p10, 66). income(p11, 52). income(p12, 22).
income(p13, 43). income(p14, 61). income(p15, 50). income(p16, 37).
income(p17, 28). income(p18, 48). income(p19, 42). income(p20, 18).
income(p21, 48). income(p22, 49). income(p23, 39). income(p24, 36).
income(p25, 54). income(p26, 52). income(p27, 62). income(p28, 26).
income(p29, 58). income(p30, 64). income(p31, 79). income(p32, 46).
income(p33, 37). income(p34, 46). income(p35, 75). income(p36, 50).
income(p37, 26). income(p38, 53). income(p39, 15). income(p40, 52).
income(p41, 54). income(p42, 39). income(p43, 67). income(p44, 69).
income(p45, 51). income(p46, 70). income(p47, 72). income(p48, 35).
income(p49, 44). income(p50, 54). income(p51, 48). income(p52, 20).
income(p53, 25). income(p54, 20). income(p55, 74). income(p56, 50).
income(p57, 75). income(p58, 58). income(p59, 33). income(p60, 40).
income(p61, 23). income(p62, 67). income(p63, 40). income(p64, 71).
income(p65, 50). income(p66, 38). income(p67, 60). income(p68, 70).
income(p69, 56). income(p70, 40). income(p71, 56). income(p72, 27).
income(p73, 22). income(p74, 44). income(p75, 50). income(p76, 45).
income(p77, 30). income(p78, 57). income(p79, 37). income(p80, 52).

home(p1, rented). home(p2, owned). home(p3, owned). home(p4, rented).
home(p5, rented). home(p6, owned). home(p7, rented). home(p8, rented).
home(p9, rented). home(p10, rented). home(p11, owned). home(p12, rented).
home(p13, rented). home(p14, rented). home(p15, owned). home(p16, rented).
home(p17, rented). home(p18, rented). home(p19, rented). home(p20, owned).
home(p21, rented). home(p22, rented). home(p23, owned). home(p24, rented).
home(p25, rented). home(p26, owned). home(p27, rented). home(p28, rented).
home(p29, rented). home(p30, owned). home(p31, rented). home(p32, rented).
home(p33, owned). home(p34, rented). home(p35, owned). home(p36, rented).
home(p37, owned). home(p38, rented). home(p39, rented). home(p40, rented).
home(p41, rented). home(p42, owned). home(p43, rented). home(p44, owned).
home(p45, rented). home(p46, owned). home(p47, owned). home(p48, owned).
home(p49, owned). home(p50, owned). home(p51, rented). home(p52, owned).
home(p53, rented). home(p54, rented). home(p55, owned). home(p56, rented).
home(p57, owned). home(p58, rented). home(p59, rented). home(p60, rented).
home(p61, owned). home(p62, rented). home(p63, owned). home(p64, owned).
home(p65, rented). home(p66, rented). home(p67, rented). home(p68, rented).
home(p69, owned). home(p70, rented). home(p71, owned). home(p72, owned).
home(p73, rented). home(p74, rented). home(p75, rented). home(p76, owned).
home(p77, owned). home(p78, rented). home(p79, rented). home(p80, owned).

guarantor(p2, p29). guarantor(p3, p6). guarantor(p4, p34). guarantor(p5, p28).
guarantor(p7, p35). guarantor(p8, p7). guarantor(p10, p16). guarantor(p12, p6).
guarantor(p13, p12). guarantor(p14, p75). guarantor(p17, p62). guarantor(p24, p52).
guarantor(p26, p37). guarantor(p29, p17). guarantor(p31, p8). guarantor(p34, p62).
guarantor(p37, p1). guarantor(p38, p21). guarantor(p39, p33). guarantor(p40, p50).
guarantor(p44, p79). guarantor(p45, p73). guarantor(p47, p69). guarantor(p48, p11).
guarantor(p49, p78). guarantor(p50, p73). guarantor(p53, p47). guarantor(p54, p68).
guarantor(p56, p45). guarantor(p58, p71). guarantor(p59, p27). guarantor(p61, p30).
guarantor(p64, p10). guarantor(p65, p47). guarantor(p67, p57). guarantor(p68, p26).
guarantor(p71, p16). guarantor(p73, p21). guarantor(p74, p20). guarantor(p75, p44).
guarantor(p76, p1). guarantor(p78, p40). guarantor(p79, p15). guarantor(p80, p77).

defaulted(p2). defaulted(p3). defaulted(p20). defaulted(p24).
defaulted(p25). defaulted(p26). defaulted(p28). defaulted(p34).
defaulted(p37). defaulted(p41). defaulted(p42). defaulted(p48).
defaulted(p55). defaulted(p68). defaulted(p76). defaulted(p78).
defaulted(p79).
