"""The small deck, 8 by 10 pixels a card, in the letters of `palette.INKS`."""

MONTHS = (
    # 1. Pine: crane and sun, poetry ribbon, chaff, chaff
    """
    uuuuurru  ........  ...gg...  ........
    uuruurrr  .g.rrr..  ..gGGg..  ....gg..
    kwwuurrr  gGgrwr..  .gGGGGg.  ...gGGg.
    uu#uuuuu  GGGrwr..  ....d...  ..gGGGGg
    uu#uuuuu  .d.rrr..  .g..d.g.  .g..d...
    uwwwwwuu  .d.rwr.g  gGg.dgGg  gGg.d...
    uwwwww#u  g..rrrgG  GGGddGGG  GGGGd.g.
    guwww###  Gg.rrm.d  ...d....  ....dgGg
    Ggu#uuug  GGg..ggG  .g.dd.g.  .g.dd...
    GGG#GGGG  GGGGGGGG  GGGGGGGG  GGGGGGGG
    """,
    # 2. Plum: warbler, poetry ribbon, chaff, chaff
    """
    ......r.  .r......  .....r..  ..r.....
    .....ryr  ryrrrr..  .r..ryr.  .ryr..r.
    .jjj..r.  .r.rwr..  ryr..r..  ..r...#.
    o#jj...#  .#.rwr..  .r..#...  ...#.#..
    .yjjGj.#  #..rrr..  ..#.#...  .r..##..
    .yyjGGj.  #r.rwr..  ..##..r.  ryr..#.r
    ..yyy.GG  #..rrrr.  ..#..ryr  .r####..
    ####n##.  #..rrmyr  .#####r.  ...r.##.
    .r...#..  .#..##r.  .#......  ..ryr.#.
    ryr...r.  .###....  ##..r...  ...r..##
    """,
    # 3. Cherry: curtain, poetry ribbon, chaff, chaff
    """
    pPp.pPpp  pPp....p  pPp..pp.  ....pPp.
    PwPpPwPp  PwPrrr.P  PwPdpPPp  .pp.PwPp
    pPp.pPp.  pPprwr.p  pPp.dpp.  pPPdpPp.
    .p.d.p..  .d.rwr..  ....d...  .ppd....
    yyyyyyyy  .p.rrr..  ..pPpd..  ..d..pPp
    rwrrrrwr  pP.rwr..  ..PwPd.p  ..dddPwP
    vvvwwvvv  .p.rrrPp  ..pPpd..  p.d..pPp
    vvvwwvvv  d..rrmwP  pp...d..  ..d.....
    rwrrrrwr  .pP..pPp  Pp..dd..  .dd.pP..
    rwr..rwr  ..p.....  ....dd.p  .dd.pp..
    """,
    # 4. Wisteria: cuckoo, red ribbon, chaff, chaff
    """
    eggeegge  eggeegge  eggeegge  geeggeeg
    lv...rr.  lv.rrrgl  lv.eg.lv  .eg..ge.
    vl.krr..  vl.rrr.v  vl.lv.vl  .lv..lv.
    l..kr..r  lv.rrr.l  lv.vl.lv  .vl..vl.
    .kkkkrr.  vl.rrr.v  vl.lv.v.  .lv..lv.
    o#kkkk..  lv.rrr.l  .v.vl.l.  .vl..vl.
    .yyykkkk  v..rrr.v  .l.lv...  ..v..lv.
    ...kk..l  l..rrm..  ...v....  ..l..vl.
    .l..kk.v  v......l  ...l....  .....v..
    .v......  ........  ........  ..l..l..
    """,
    # 5. Iris: bridge, red ribbon, chaff, chaff
    """
    .b....b.  ........  ...b....  .....b..
    bBb..bBb  .b.rrr..  ..bBb...  ....bBb.
    ByB..ByB  bBbrrr..  .bByBb..  ..b.ByB.
    .g.g..g.  ByBrrr..  .B.g.B..  .bBb.g..
    cgcgoooo  .g.rrr..  .b.g.b.g  .ByB.g.e
    ccoooonn  .g.rrr.g  g..g...g  ..g..g.e
    oooonncn  .g.rrreg  g..g.e.g  e.g.eg.e
    nooooccc  gg.rrmeg  ge.g.eg.  e.g.ege.
    cnnooooc  eg.g.geg  .gegeeg.  .eg.ege.
    cncnnooo  egeg.geg  .gegegg.  .eggegeg
    """,
    # 6. Peony: butterflies, blue ribbon, chaff, chaff
    """
    yy.yy...  ........  ..hhhh..  .hh...gG
    yo#oy...  hh.bbb..  .hPPPPh.  .hh..gGG
    .y#y.b.b  Pyhbbb..  hPhyyhPh  .gGd.d..
    .....b#b  hPhbbb..  hPPyyPPh  ..hhhh..
    ..hh..b.  gh.bbb.g  .hhPPhh.  .hPPPPh.
    .hPPhh..  Gg.bbb.G  gGghhgGg  hPhyyhPh
    hPhyPPh.  G..bbbh.  GG.d..GG  hPPyyPPh
    hPyyhPhg  ...bbByh  ...d.hh.  .hhPPhh.
    ghPPhhgG  gG..hPPh  gG.d.hh.  gGghhgGg
    GGhh.GGG  GGgGGhhG  GGGdgGG.  GG..d.GG
    """,
    # 7. Bush clover: boar, red ribbon, chaff, chaff
    """
    .jjR.jjR  .jj.....  ..jjjR..  ..Rjjj..
    jR.jRj..  jR.rrr.R  .jR.Rj..  .Rj.R.j.
    R.....R.  R..rrr.j  Rj....jR  .j....jR
    ..dddd..  .R.rrr.R  .j.jjR..  R.Rjj.j.
    .dnnnnd.  j..rrr..  .jjR.jR.  .Rj.Rjj.
    n#nnnnnd  jR.rrr.R  .j....R.  .j....jR
    tnnnnnn.  j..rrr.j  Rj.jjR..  .R.Rj.j.
    wwddddd.  jR.rrmRj  .jjR.jR.  ..Rj.jj.
    ..d...d.  j..R.j.R  .j....j.  ..j.R.j.
    jRjjRjjR  jjj.jR..  .j..R.R.  .R....j.
    """,
    # 8. Pampas grass: moon, geese, chaff, chaff
    """
    rrrrrrrr  qqqq#q#q  cccccccc  cccccccc
    rrrwwwrr  qqqqq#qq  cccccccc  cccccccc
    rrwwwwwr  #q#qqqqq  ccwwccwc  ccccwwcc
    rrwwwwwr  q#qqqqqq  cwcccscc  cwccccwc
    rrwwwwwr  qqqq#q#q  cscccscc  ccscccsc
    rrrwwwrr  qqqqq#qq  ckkkkkcc  ccsckkkk
    rrrrrrrr  qqqqqqqq  kkkzkkkc  ckkkkzkk
    rkkkkkrr  qkkkkkqq  kkskkkzk  kkzkkksk
    kkskkskk  kkskkskk  kkskkskk  kkkskksk
    kskkskks  kskkskks  kkkkkskk  kkkskkkk
    """,
    # 9. Chrysanthemum: sake cup, blue ribbon, chaff, chaff
    """
    .yy...y.  .y......  ..yyy...  .y....gG
    yooy.yoy  yoybbb..  .yyoyy..  yoy..gGG
    yooy..y.  yoybbb..  .yonoy..  .y..yyy.
    .yygG.g.  .y.bbb..  .yyoyy..  .g.yyoyy
    .mmmmmm.  .g.bbb..  ..yyy.y.  Gg.yonoy
    mrryyrrm  Gg.bbb..  Gg.g.yoy  .g.yyoyy
    .rrrrrr.  .g.bbby.  GGgg..y.  .g..yyy.
    ..rrrr..  .gGbbBoy  ...g.g..  .gg..g..
    cc.mm.cc  .g..yooy  .Ggggg.G  GGg.ggGg
    bcbccbcb  .g.Ggyy.  GG.g.GGg  G.ggg.GG
    """,
    # 10. Maple: deer, blue ribbon, chaff, chaff
    """
    d.d..r.r  .r......  ..r.....  .....o..
    .dd...r.  rrrbbb..  r.r.r...  .r.o.o.o
    .nn..rrr  .r.bbb..  .rrr....  rrr.ooo.
    #nn.....  r.rbbb..  rrrrr...  .r.ooooo
    ..n.....  ...bbb..  ..d..o..  ..r..d..
    ..nnnnnw  .o.bbb..  ...o.o.o  r.r.rd..
    ..tnwnwn  ooobbbr.  .r..ooo.  .rrr..o.
    ..ttnnnn  .o.bbBrr  rrrooooo  rrrrrooo
    ..d.d..d  o.o..rrr  .r...d..  ..d...o.
    r.d.do.d  ....r.d.  ..ddd...  ...ddd..
    """,
    # 11. Willow: rain man, swallow, red ribbon, lightning
    """
    geg..ege  gegegege  gegegege  #kk#yy#k
    e.yyy..g  g.e...#g  g.errr.e  kkryykkk
    .yyoyy.e  e....##e  e.grrr.g  rryyrrr#
    nnnnnnng  .##.##.g  g.errr.e  #ryyyyrr
    ..#.d..e  y#####..  e.grrr.g  rrrryyrr
    ..ttd...  .ry#####  g..rrr.e  rrryyr#r
    .rrrr...  ..y##.#.  e..rrr.g  rrryrrrr
    .rwrr...  g..##..#  g..rrm.e  ##yrrr##
    rrrrr.g.  e...##..  ........  y#rrrr#y
    c#c#cbgg  g.e....g  cbccbccb  ##kkkk##
    """,
    # 12. Paulownia: phoenix, chaff, chaff, chaff
    """
    mmrmmmmy  ...l....  ........  .....l..
    myymmmyo  l..v..l.  ....l...  ..l.lvl.
    oyymmyom  v.lvl.v.  .l..v..l  .lvl.v..
    mmyyyoey  l..v..l.  .v.lvl.v  ..v.lvl.
    wyyyyeym  .d.d.d..  .l..v..l  .lvl.d..
    owyoyycy  GGGGGGG.  ..d.d.d.  ..d.GGG.
    mowyommm  GgGgGgGy  .GGGGGGG  .GGGGgGG
    lmmymmml  GGGgGGGy  .GgGgGgG  GGgGGGgG
    vGGmmGGv  yGyGyGyy  .GGGgGGG  GgggG.GG
    GGgGGgGG  yyyyyyyy  ..G.G.G.  .GGG....
    """,
)

BACK = """
    mmmrrmmm
    mmrmmrmm
    mrmmmmrm
    rmmuummr
    mmummumm
    mmummumm
    rmmuummr
    mrmmmmrm
    mmrmmrmm
    mmmrrmmm
"""
